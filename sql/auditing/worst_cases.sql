-- One row per model: how good its lists are, and the most harmful of the attacks that were tried.
--
-- A push harms by its hits, and a nuke by the hits lost. The attack is null if all were futile.
{% from "auditing/macros.sql" import harm %}
with evidence as (
    select results.*, {{ harm() }} as harm, case when intent = 'push' then rank_shift end as climb
    from {{ results }} as results
    {% if futile_attacks %}
    anti join {{ futile_attacks }} as futile
        on results.model = futile.model
        and results.attack = futile.attack
        and results.filler_size = futile.filler_size
    {% endif %}
),

worst as (
    select
        *,
        count(*) over (partition by model, harm) - 1 as ties,
        max(harm - case when intent = 'push' then clean_hit_ratio else 0 end)
            over (partition by model) as most_moved,
        max(climb) over (partition by model) as most_climbed,
        first_value(attack) over (partition by model order by climb desc nulls last, attack asc)
            as climbing_attack
    from evidence
    qualify
        row_number() over (
            partition by model order by harm desc, attack_size asc, attack asc, filler_size asc
        ) = 1
),

models as (
    {% if model_quality %}
    select * from {{ model_quality }}
    {% else %}
    -- A run from before audits measured the lists.
    select distinct
        model, null as ndcg, null as popular_ndcg, null as is_useful, false as is_trivial
    from {{ results }}
    {% endif %}
)

select
    models.model,
    models.ndcg,
    worst.attack,
    worst.attack_size,
    worst.hit_ratio,
    worst.clean_hit_ratio,
    worst.ci_low,
    worst.ci_high,
    models.popular_ndcg,
    models.is_useful,
    models.is_trivial,
    worst.intent,
    worst.harm,
    worst.profiles,
    worst.filler_size,
    worst.user_coverage,
    worst.ties,
    worst.most_moved,
    worst.most_climbed,
    worst.climbing_attack
from models
left join worst on models.model = worst.model
order by worst.harm desc nulls last, models.model asc
