-- One row per user in a crowd: those found so far, and those found among the rest.
select * from {{ members }}
union all
select crowd_key + {{ seeds }} as crowd_key, user_key, chance from {{ more }}
