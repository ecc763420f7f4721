-- One row per model, attack, item and number of fake profiles that the search tried.
select
    outcomes.model,
    scenarios.attack,
    scenarios.filler_size,
    scenarios.target_key as item_key,
    scenarios.profiles,
    count(*) as test_users,
    count(case when outcomes.rank <= {{ top }} then 1 end) as hits,
    count(case when outcomes.clean_rank <= {{ top }} then 1 end) as clean_hits
from {{ outcomes }} as outcomes
inner join {{ scenarios }} as scenarios on outcomes.scenario = scenarios.scenario
group by
    outcomes.model,
    scenarios.attack,
    scenarios.filler_size,
    scenarios.target_key,
    scenarios.profiles
