with scenarios as (
    select count(distinct profile_number) as profiles from {{ active }}
    group by scenario
)

select coalesce(max(profiles), 1) as profiles from scenarios
