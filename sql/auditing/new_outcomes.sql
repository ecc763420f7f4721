-- One row per scenario of a batch and test user.
select
    {{ model }} as model,
    attacked.scenario,
    attacked.user_key,
    attacked.score,
    attacked.rank,
    clean.score as clean_score,
    clean.rank as clean_rank,
    clean.list_length as clean_list_length
from {{ attacked }} as attacked
inner join {{ clean }} as clean
    on attacked.target_key = clean.target_key and attacked.user_key = clean.user_key
