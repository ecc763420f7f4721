-- One row per candidate, with its part. Siblings stay together, so each part can grow on its own.
--
-- In this order, a part is read without a scan of the others.
select *, cast(parent_key % {{ parts }} as integer) as part from {{ candidates }}
order by part
