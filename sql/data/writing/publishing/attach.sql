attach {{ address }} as robustsql_destination (type {{ kind }}, read_write)  -- noqa: PRS
