-- For PostgreSQL. One row per table that a deletion from this one would change.
select cast(cast(conrelid as regclass) as text) as name
from pg_constraint
where
    confrelid = cast({{ table }} as regclass)
    -- On delete: cascade, set null, set default.
    and confdeltype in ('c', 'n', 'd')
