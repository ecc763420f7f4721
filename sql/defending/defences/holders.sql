-- One row per consequent and user who holds it, and every token of its antecedent so far.
{% if earlier is none %}
select scenario, token as consequent, user_key from {{ lines }}
{% else %}
select earlier.*
from {{ earlier }} as earlier
inner join {{ antecedents }} as newest
    on earlier.scenario = newest.scenario and earlier.consequent = newest.consequent
inner join {{ lines }} as lines
    on earlier.scenario = lines.scenario
    and earlier.user_key = lines.user_key
    and newest.token = lines.token
where newest.position = {{ position }} - 1
{% endif %}
