call postgres_execute({{ database }}, {{ statement }})  -- noqa: PRS
