-- For PostgreSQL. For each column, how many of its values are NaN.
select
    {% for column in columns %}
    count(*) filter (where {{ column }} = 'NaN')
        as nans_{{ loop.index }}{{ "," if not loop.last else "" }}
    {% endfor %}
from {{ table }}
