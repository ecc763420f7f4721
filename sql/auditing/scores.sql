-- One row per scenario, probe and item that the model scores.
select
    cast(null as integer) as scenario,
    cast(null as integer) as user_key,
    cast(null as integer) as item_key,
    cast(null as double) as score
where false
