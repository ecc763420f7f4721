-- One row per point of the scatter: the rule of highest lift in each cell of a grid.
with extent as (
    select
        min(support) as least_support,
        min(confidence) as least_confidence,
        greatest(ln(max(support) / min(support)), 1e-9) as support_span,
        greatest(max(confidence) - min(confidence), 1e-9) as confidence_span
    from {{ rules }}
),

cells as (
    select max([rules.lift, rules.confidence, rules.support]) as best
    from {{ rules }} as rules
    cross join extent
    group by
        floor({{ grid }} * ln(rules.support / extent.least_support) / extent.support_span),
        floor({{ grid }} * (rules.confidence - extent.least_confidence) / extent.confidence_span)
)

select best[3] as support, best[2] as confidence, best[1] as lift
from cells
order by lift, confidence, support
