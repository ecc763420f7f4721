checkpoint workspace  -- noqa: PRS
