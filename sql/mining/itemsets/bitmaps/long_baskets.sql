-- One row per basket that is too long to have its pairs listed.
{% from "engine/macros.sql" import row_ids with context %}
select
    {{ row_ids() }}
    scenario,
    ranks
from {{ basket_ranks }}
where len(ranks) > {{ longest_listed }}
