-- One row per feature: its weight in the logistic regression, and its change in the last step.
--
-- Gauss-Jordan elimination. The matrix is positive definite, so the pivots need no search.
with recursive eliminated (done, row_key, column_key, cell) as (
    select 0 as done, row_key, column_key, cell from {{ newton_system }}
    union all
    select
        done + 1 as done,
        row_key,
        column_key,
        case
            when row_key = done + 1 then cell / pivot_cell
            else cell - in_pivot_column * in_pivot_row / pivot_cell
        end as cell
    from (
        select
            *,
            max(case when row_key = done + 1 then cell end) over (partition by column_key)
                as in_pivot_row,
            max(case when column_key = done + 1 then cell end) over (partition by row_key)
                as in_pivot_column,
            max(case when row_key = done + 1 and column_key = row_key then cell end) over ()
                as pivot_cell
        from eliminated
        where done < {{ feature_count }}
    )
)

select
    weights.feature_key,
    weights.family,
    weights.feature,
    round(weights.weight + eliminated.cell, 9) as weight,
    eliminated.cell as last_change
from {{ weights }} as weights
inner join eliminated on weights.feature_key = eliminated.row_key
where eliminated.done = {{ feature_count }} and eliminated.column_key = 0
