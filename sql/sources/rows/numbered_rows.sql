-- One row per row of the source, with its place there.
select *, row_number() over () as robustsql_row from {{ rows }}
