-- One row per trial: the target's score, and its rank.
select
    cast(null as integer) as scenario,
    cast(null as integer) as target_key,
    cast(null as integer) as user_key,
    cast(null as double) as score,
    cast(null as bigint) as rank
where false
