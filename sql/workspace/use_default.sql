reset search_path  -- noqa: PRS
