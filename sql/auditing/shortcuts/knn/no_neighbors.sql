-- One row per probe, unrated item and real neighbor, where position 1 is the most similar.
select
    cast(null as integer) as probe_key,
    cast(null as integer) as item_key,
    cast(null as integer) as position,
    cast(null as bigint) as weight,
    cast(null as bigint) as vote
where false
