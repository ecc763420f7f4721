-- One row per rating of a fake profile. A smaller attack is the first profiles of a larger one.
select
    cast(null as integer) as campaign,
    cast(null as integer) as target_key,
    cast(null as integer) as user_key,
    cast(null as integer) as item_key,
    cast(null as bigint) as points
where false
