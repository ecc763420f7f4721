-- What else there is to say of each model: why an attack was futile, or with no attack named, the
-- design that was tailored to it.
select model, attack, min(reason) as remark
from {{ futile_attacks }}
group by model, attack
{% if tailored_designs %}
union all
select model, '' as attack, description as remark
from {{ tailored_designs }}
where is_chosen
{% endif %}
order by model, attack
