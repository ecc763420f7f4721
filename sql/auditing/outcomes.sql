-- One row per model, scenario and test user: the target's score and rank, attacked and clean.
select
    cast(null as varchar) as model,
    cast(null as integer) as scenario,
    cast(null as integer) as user_key,
    cast(null as double) as score,
    cast(null as bigint) as rank,
    cast(null as double) as clean_score,
    cast(null as bigint) as clean_rank,
    cast(null as bigint) as clean_list_length
where false
