{{ query }}  -- noqa: PRS
