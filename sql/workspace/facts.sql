-- One row per fact, with one column per run.
select facts.*
from (
    values
    {% for fact in facts %}
    (
        {{ fact.label }}
        {% for cell in fact.cells %}, cast({{ cell }} as varchar){% endfor %}
    ){{ "," if not loop.last else "" }}
    {% endfor %}
) as facts (fact, {{ runs | join(", ") }})
