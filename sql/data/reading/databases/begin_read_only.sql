begin transaction read only  -- noqa: PRS
