-- For PostgreSQL. Tables that inherit from this one keep their rows.
delete from only {{ target }}  -- noqa: PRS
