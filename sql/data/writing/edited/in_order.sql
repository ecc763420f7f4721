-- One row per row to write.
select * exclude (robustsql_row) from {{ rows }} order by robustsql_row
