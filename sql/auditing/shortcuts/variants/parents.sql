-- One row per scenario that is fitted from scratch.
select * from {{ families }} where scenario = parent
