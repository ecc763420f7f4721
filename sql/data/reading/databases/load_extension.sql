install {{ name }};  -- noqa: PRS
load {{ name }};
