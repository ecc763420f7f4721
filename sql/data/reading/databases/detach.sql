detach source  -- noqa: PRS
