-- What else there is to say of each model: its defence, its futile attacks, its tailored design.
select model, 'defence' as kind, '' as attack, defence as remark
from {{ model_quality }}
where defence is not null
union all
select model, 'futile' as kind, attack, min(reason) as remark
from {{ futile_attacks }}
group by model, attack
{% if tailored_designs %}
union all
select model, 'design' as kind, '' as attack, description as remark
from {{ tailored_designs }}
where is_chosen
{% endif %}
order by model, attack
