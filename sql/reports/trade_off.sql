-- One row per model that was both measured and attacked: its accuracy, and its worst attack in any
-- of these audits.
{% from "auditing/macros.sql" import harm %}
with harms as (
    {% for audit in audits %}
    select model, {{ harm() }} as harm from {{ audit }}
    {{ "union all" if not loop.last else "" }}
    {% endfor %}
)

select harms.model, measured.{{ measure }}, greatest(max(harms.harm), 0) as harm
from {{ accuracy }} as measured
inner join harms on measured.model = harms.model
where measured.{{ measure }} is not null and harms.harm is not null
group by harms.model, measured.{{ measure }}
order by harms.model
