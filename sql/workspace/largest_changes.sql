-- One row per shared rule, for those whose confidence changed most.
select
    concat_ws(
        ' ',
        array_to_string(antecedent, ', '),
        '=>',
        array_to_string(consequent, ', ')
        {% if is_grouped %}
        , 'in', group_id
        {% endif %}
    ) as rule,
    confidence_before,
    confidence_after
from {{ rules }}
where confidence_change != 0
order by abs(confidence_change) desc, rule asc
limit {{ most }}
