-- One row per current row of a Delta or an Iceberg table.
select *
{% if format == "Delta" %}
from delta_scan({{ place }})
{% else %}
from iceberg_scan({{ place }})
{% endif %}
