-- One row per model, fold and tested user: how many of the hidden likes the list found.
{% from "macros/scores.sql" import exact_sum, same_pair %}
with models as (
    select unnest({{ models }}) as model
),

likes as (
    select *, row_number() over (partition by scenario, user_key order by item_key) as rank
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
    select
        ranks.model,
        ranks.scenario,
        ranks.user_key,
        count(*) as hits,
        {{ exact_sum("1 / log2(ranks.rank + 1)") }} as gain
    from {{ ranks }} as ranks
    inner join likes on {{ same_pair("ranks", "likes") }}
    group by ranks.model, ranks.scenario, ranks.user_key
)

select
    models.model,
    ideals.scenario as fold,
    {{ "users.user_id" if users else "ideals.user_key" }} as user_id,
    ideals.hidden_likes,
    coalesce(found.hits, 0) as hits,
    coalesce(found.hits, 0) / {{ top }} as precision,
    coalesce(found.hits, 0) / ideals.hidden_likes as recall,
    coalesce(found.gain, 0) / ideals.gain as ndcg
from ideals
cross join models
{% if users %}
inner join {{ users }} as users on ideals.user_key = users.user_key
{% endif %}
left join found
    on models.model = found.model
    and ideals.scenario = found.scenario
    and ideals.user_key = found.user_key
