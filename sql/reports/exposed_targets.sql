-- One row per target that one model's worst attack moved most.
select target_id, clean_hit_ratio, hit_ratio
from {{ target_results }}
where
    model = {{ worst.model }}
    and attack = {{ worst.attack }}
    and attack_size = {{ worst.attack_size }}
    and filler_size is not distinct from {{ worst.filler_size }}
order by abs(hit_ratio - clean_hit_ratio) desc, target_id asc
limit {{ most_rows }}
