-- For PostgreSQL. One row per column of NUMERIC, or of a domain or an array of it.
select cast(attributes.attname as text) as name
from pg_attribute as attributes
inner join pg_type as types on attributes.atttypid = types.oid
where
    attributes.attrelid = cast({{ table }} as regclass)
    and cast('numeric' as regtype) in (types.oid, types.typbasetype, types.typelem)
