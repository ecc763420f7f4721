-- One row per row of a query. Reading a double too large to tell whole numbers apart is an error.
select
    *
    {% if doubles %}
    replace (
        {% for column, label in doubles %}
        case
            when isfinite({{ column }}) and abs({{ column }}) >= pow(2, 53)
                then error(
                    'robustsql: the column ' || {{ label }}
                    || ' has numbers too wide to arrive exactly. Cast it to text in the query.'
                )
            else {{ column }}
        end as {{ column }},
        {% endfor %}
    )
    {% endif %}
from {{ rows }}
