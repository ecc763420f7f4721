drop table identifier(:name)  -- noqa: PRS
