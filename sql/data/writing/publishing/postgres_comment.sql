-- For PostgreSQL.
select obj_description(cast({{ table }} as regclass), 'pg_class') as comment
