detach {{ database }}  -- noqa: PRS
