explain {{ "analyze" if is_timed else "" }} {{ statement }}  -- noqa: PRS
