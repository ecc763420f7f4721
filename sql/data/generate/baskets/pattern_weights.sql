-- One row per pattern, with its weight.
select pattern_id as outcome, weight
from {{ patterns }}
