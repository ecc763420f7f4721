attach {{ address }} as source (type {{ kind }}, read_only)  -- noqa: PRS
