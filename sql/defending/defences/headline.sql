-- Each model's figures, in pairs of without and with its defence.
select
    model,
    undefended_hit_ratio,
    hit_ratio,
    undefended_ndcg,
    ndcg,
    undefended_nmae,
    nmae,
    undefended_coverage,
    coverage
from {{ effects }}
order by model
