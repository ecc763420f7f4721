-- One row per cell of the equations for a Newton step of ridge logistic regression. Column 0 is the
-- gradient, and the rest the Hessian.
with scored as (
    select
        examples.user_key,
        examples.feature_key,
        1e9 * examples.value * (cast(examples.is_fake as integer) - chance) as pull,
        1e9 * examples.value * chance * (1 - chance) as curvature
    from {{ examples }} as examples
    inner join {{ predictions }} as predictions on examples.user_key = predictions.user_key
),

cells as (
    select feature_key as row_key, 0 as column_key, sum(cast(pull as bigint)) / 1e9 as cell
    from scored
    group by feature_key
    union all
    select
        scored.feature_key as row_key,
        examples.feature_key as column_key,
        sum(cast(scored.curvature * examples.value as bigint)) / 1e9 as cell
    from scored
    inner join {{ examples }} as examples on scored.user_key = examples.user_key
    group by scored.feature_key, examples.feature_key
)

select
    cells.row_key,
    cells.column_key,
    -- The ridge penalty: half of each squared weight.
    cells.cell + case cells.column_key
        when 0 then -weights.weight
        when cells.row_key then 1
        else 0
    end as cell
from cells
inner join {{ weights }} as weights on cells.row_key = weights.feature_key
