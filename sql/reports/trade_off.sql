-- One row per model that was both evaluated and attacked: its errors, and its worst attack.
{% from "reports/macros.sql" import harm %}
select model, accuracy.nmae, greatest(max({{ harm() }}), 0) as harm
from {{ accuracy }} as accuracy
inner join {{ results }} using (model)  -- noqa: ST07
where accuracy.nmae is not null
group by model, accuracy.nmae
order by model
