-- One row per feature: its weight in the logistic regression, and its change in the last step.
{% from "macros/elimination.sql" import elimination %}
with recursive eliminated (done, row_key, column_key, cell) as (
    {{ elimination(newton_system, feature_count) }}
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
