-- For SQLite. One row per column of a table or a view, generated ones included.
select name from pragma_table_xinfo({{ name }}) where hidden != 1 order by cid
