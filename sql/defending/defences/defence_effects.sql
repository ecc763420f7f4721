-- One row per defended model: its accuracy on held-out ratings, without the defence and with it.
-- After an audit, also the hit ratio under the attack that does most harm, on either side.
{% if gains is not none %}
with harms as (
    select
        *,
        case when intent = 'push' then 1 else -1 end as direction,
        case when intent = 'push' then 0 else clean_hit_ratio end as start
    from {{ gains }}
),

worst_attacks as (
    select distinct
        model,
        {% for column in ["undefended_hit_ratio", "hit_ratio"] %}
        first_value({{ column }}) over (
            partition by model order by start + direction * {{ column }} desc, {{ column }} asc
        ) as {{ column }}{{ "," if not loop.last else "" }}
        {% endfor %}
    from harms
)

{% endif %}
select
    defended.model,
    {% if gains is not none %}
    worst_attacks.undefended_hit_ratio,
    worst_attacks.hit_ratio,
    {% else %}
    cast(null as double) as undefended_hit_ratio,
    cast(null as double) as hit_ratio,
    {% endif %}
    undefended.nmae as undefended_nmae,
    defended.nmae,
    undefended.coverage as undefended_coverage,
    defended.coverage,
    undefended.ndcg as undefended_ndcg,
    defended.ndcg
from {{ defended }} as defended
inner join {{ undefended }} as undefended on defended.model = undefended.model
{% if gains is not none %}
inner join worst_attacks on defended.model = worst_attacks.model
{% endif %}
