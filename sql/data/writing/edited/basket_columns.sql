-- For each column, whether it describes the basket: it has one value in each.
{% from "macros/cells.sql" import owner_of %}
with baskets as (
    select
        {% for column in columns %}
        count(distinct {{ column }}) <= 1 as {{ column }}{{ "," if not loop.last else "" }}
        {% endfor %}
    from {{ rows }}
    where {{ owner_of(shape) }} is not null
    group by {{ owner_of(shape) }}
)

select
    {% for column in columns %}
    bool_and({{ column }}) as {{ column }}{{ "," if not loop.last else "" }}
    {% endfor %}
from baskets
