{# Parquet would round the largest integers. #}
*  -- noqa: PRS
{% if huge %}
replace (
    {% for column in huge %}
    cast({{ column }} as decimal(38, 0)) as {{ column }},
    {% endfor %}
)
{% endif %}
