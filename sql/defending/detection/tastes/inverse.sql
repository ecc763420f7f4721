-- One row per cell of the inverse of the places' covariance matrix.
{% from "macros/elimination.sql" import elimination %}
with recursive eliminated (done, row_key, column_key, cell) as (
    {{ elimination(covariances, directions) }}
)

select row_key, -column_key as column_key, cell
from eliminated
where done = {{ directions }} and column_key < 0
