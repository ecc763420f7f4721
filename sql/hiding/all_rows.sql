-- A copy of a table's rows.
select * from {{ table }}
