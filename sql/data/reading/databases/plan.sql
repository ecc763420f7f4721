explain {{ query }}  -- noqa: PRS
