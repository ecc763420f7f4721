-- One row per model (and fold): the means of its lists' measures, each with its 95% interval.
{% from "macros/scores.sql" import exact_sum %}
{% from "recommending/evaluation/macros.sql" import margin %}
{% set MEASURES = {
    "precision": "quality.precision",
    "recall": "quality.recall",
    "ndcg": "quality.ndcg",
    "hit_rate": "cast(least(quality.hits, 1) as double)",
} %}
{# Where no list hits, there is no spread, and yet up to -ln(2.5%) / users of them could. #}
{% set UNSEEN_HITS = 3.69 %}
with models as (
    select unnest({{ models }}) as model
),

users as (
    select
        {% for name, value in MEASURES.items() %}
        {{ exact_sum(value) }} as {{ name }},
        {% endfor %}
        model,
        {{ "fold" if by_fold else "0" }} as part,
        count(*) as lists
    from {{ quality }} as quality
    group by model, {{ "fold, " if by_fold else "" }}user_id
),

means as (
    select
        {% for name in MEASURES %}
        {{ exact_sum("users." ~ name) }} / sum(lists) as {{ name }},
        {% endfor %}
        model,
        part,
        count(*) as users
    from users
    group by model, part
),

margins as (
    select
        {% for name in MEASURES %}
        {{ margin("users." ~ name, "users.lists", "means." ~ name) }} as {{ name }},
        {% endfor %}
        users.model,
        users.part
    from users
    inner join means on users.model = means.model and users.part = means.part
    group by users.model, users.part
),

listed as (
    select model, {{ "scenario" if by_fold else "0" }} as part, count(distinct item_key) as items
    from {{ ranks }}
    group by model{{ ", scenario" if by_fold else "" }}
)

select
    models.model,
    means.part as fold,
    coalesce(means.users, 0) as users,
    {% for name in MEASURES %}
    means.{{ name }},
    case
        when means.users > 0 then greatest(0, means.{{ name }} - coalesce(margins.{{ name }}, 1))
    end as {{ name }}_low,
    case
        when means.users > 0 then least(1, greatest(
            means.{{ name }} + coalesce(margins.{{ name }}, 1), {{ UNSEEN_HITS }} / means.users
        ))
    end as {{ name }}_high,
    {% endfor %}
    case
        when means.users > 0 then coalesce(listed.items, 0) / cast({{ items }} as double)
    end as catalogue_coverage
from models
left join means on models.model = means.model
left join margins on means.model = margins.model and means.part = margins.part
left join listed on means.model = listed.model and means.part = listed.part
{% if by_fold %}
where means.part is not null
{% endif %}
