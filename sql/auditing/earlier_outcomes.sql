-- One row per outcome that an interrupted run had finished.
select * from {{ earlier }}
