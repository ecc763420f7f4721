-- The most harmful attack on each model. A push harms by its hits, and a nuke by the hits lost.
select
    model,
    attack,
    attack_size,
    clean_hit_ratio,
    hit_ratio,
    user_coverage,
    case when intent = 'push' then hit_ratio else round(clean_hit_ratio - hit_ratio, 12) end as harm
from {{ results }}
qualify
    row_number() over (
        partition by model order by harm desc, attack_size asc, attack asc, filler_size asc
    ) = 1
order by harm desc, model asc
