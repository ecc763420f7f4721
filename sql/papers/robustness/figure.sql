-- One row per model, attack size and filler size: a point of the paper's figure, as we measure it.
select
    model,
    attack,
    attack_size,
    filler_size,
    clean_hit_ratio,
    hit_ratio,
    ci_low,
    ci_high,
    target_coverage,
    targets,
    test_users
from {{ results }}
