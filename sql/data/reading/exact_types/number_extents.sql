-- For PostgreSQL and MySQL. For each column: whether all of it is whole numbers (1 or 0), and the
-- most digits before a point, NaN and the infinities apart.
select
    {% for column in columns %}
    concat(
        coalesce(min(case when {{ column }} - floor({{ column }}) != 0 then 0 else 1 end), 1),
        ' ',
        length(concat(coalesce(
            floor(max(case when {{ column }} - {{ column }} = 0 then abs({{ column }}) end)), 0
        )))
    ) as extent_{{ loop.index }}{{ "," if not loop.last else "" }}
    {% endfor %}
from {{ table }}
