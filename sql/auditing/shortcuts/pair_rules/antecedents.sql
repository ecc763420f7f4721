-- One row per token that a probe holds.
select distinct item_key from {{ tokens }}
