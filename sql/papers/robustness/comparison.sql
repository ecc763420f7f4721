-- One row per result that the paper states and we measured: ours beside its. A hit_ratio_change is
-- from the smallest filler size. Both of our kNNs stand beside the paper's one.
with measured as (
    select 'table_1' as part, model, 'nmae' as measure, null as size, mean as ours
    from {{ table_1 }}
    where origin = 'ours'
    union all
    select 'table_2' as part, model, 'coverage' as measure, null as size, mean
    from {{ table_2 }}
    where origin = 'ours'
    union all
    select 'figure_2' as part, model, 'hit_ratio' as measure, attack_size, hit_ratio
    from {{ figure_2 }}
    union all
    select 'figure_2' as part, model, 'target_coverage' as measure, attack_size, target_coverage
    from {{ figure_2 }}
    union all
    select
        'figure_3' as part,
        model,
        'hit_ratio_change' as measure,
        filler_size,
        hit_ratio - first(hit_ratio) over (partition by model order by filler_size) as ours
    from {{ figure_3 }}
    union all
    select 'figure_4' as part, model, 'hit_ratio' as measure, attack_size, hit_ratio
    from {{ figure_4 }}
)

select
    claims.part,
    measured.model,
    claims.measure,
    claims.size,
    measured.ours,
    claims.paper,
    claims.paper_says,
    row_number() over (order by claims.position, measured.model) as position
from {{ claims }} as claims
inner join measured
    on claims.part = measured.part
    and claims.model = split_part(measured.model, '-', 1)
    and claims.measure = measured.measure
    and claims.size is not distinct from measured.size
