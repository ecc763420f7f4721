-- One row per defended model: accuracy and coverage on held-out ratings, without the defence and
-- with it. After an audit, also the hit ratio under the attack that does most undefended.
{% if gains is not none %}
with worst_attacks as (
    select * from {{ gains }}
    qualify row_number() over (
        partition by model
        order by
            abs(undefended_hit_ratio - clean_hit_ratio) desc,
            attack asc,
            attack_size asc,
            filler_size asc
    ) = 1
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
    defended.coverage
from {{ defended }} as defended
inner join {{ undefended }} as undefended on defended.model = undefended.model
{% if gains is not none %}
inner join worst_attacks on defended.model = worst_attacks.model
{% endif %}
