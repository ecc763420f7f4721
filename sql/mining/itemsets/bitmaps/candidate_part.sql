-- One row per candidate of one part. Siblings stay together, so each part can grow on its own.
select * from {{ candidates }}
where parent_key % {{ parts }} = {{ part }}
