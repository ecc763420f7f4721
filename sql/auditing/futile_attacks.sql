-- One row per model and attack that could not have worked, and so is no evidence of robustness.
select
    model,
    attack,
    filler_size,
    'its targets were in no list to begin with' as reason
from {{ results }}
where intent = 'nuke'
group by model, attack, filler_size
having max(clean_hit_ratio) = 0
{% for each in futile %}
union all
select
    {{ each.model }} as model,
    {{ each.attack }} as attack,
    {{ each.filler_size }} as filler_size,
    {{ each.reason }} as reason
{% endfor %}
