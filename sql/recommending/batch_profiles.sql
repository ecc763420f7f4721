-- One row per rating of a profile in this batch.
select scenario, user_key, item_key, points
from {{ batched }}
where batch = {{ number }}
