-- One row per target that one model's worst attack moved most, the way that it meant to.
{% set moved = "clean_hit_ratio - hit_ratio" if worst.intent == "nuke"
    else "hit_ratio - clean_hit_ratio" %}
select model, target_id, clean_hit_ratio, hit_ratio
from {{ target_results }}
where
    model = {{ worst.model }}
    and attack = {{ worst.attack }}
    and attack_size = {{ worst.attack_size }}
    and filler_size = {{ worst.filler_size }}
    and {{ moved }} > 0
order by {{ moved }} desc, target_id asc
limit {{ most_rows }}
