-- One row per model, fold and user with a hidden like: how many of those likes the list found.
{% from "macros/scores.sql" import exact_sum %}
with likes as (
    select scenario, user_key, row_number() over (partition by scenario, user_key) as rank
    from {{ hidden }}
    where is_like
),

ideals as (
    select
        scenario,
        user_key,
        count(*) as hidden_likes,
        {{ exact_sum("case when rank <= " ~ top ~ " then 1 / log2(rank + 1) end") }} as gain
    from likes
    group by scenario, user_key
),

found as (
    select scenario, user_key, count(*) as hits, {{ exact_sum("1 / log2(rank + 1)") }} as gain
    from {{ hits }}
    group by scenario, user_key
)

select
    {{ model }} as model,
    ideals.scenario as fold,
    users.user_id,
    ideals.hidden_likes,
    coalesce(found.hits, 0) as hits,
    coalesce(found.hits, 0) / {{ top }} as precision,
    coalesce(found.hits, 0) / ideals.hidden_likes as recall,
    coalesce(found.gain, 0) / ideals.gain as ndcg
from ideals
inner join {{ users }} as users on ideals.user_key = users.user_key
left join found on ideals.scenario = found.scenario and ideals.user_key = found.user_key
