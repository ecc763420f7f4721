-- One row per user and reason for suspicion. The weightiest has the highest `weight`.
select
    attackers.user_key,
    1e9 as weight,
    concat(
        'one of ', verdicts.backers, ' look-alikes who ', verdicts.intent, ' ', items.item_id
    ) as reason
from {{ attackers }} as attackers
inner join {{ verdicts }} as verdicts on attackers.lead_key = verdicts.lead_key
inner join {{ items }} as items on verdicts.item_key = items.item_key

union all

select
    user_key,
    abs(standard_score) as weight,
    case when standard_score < 0 then {{ when_low }}[signal_key] -- noqa: PRS
        else {{ when_high }}[signal_key]
    end as reason
from {{ user_signals }}
where abs(standard_score) >= 2
{% if learned_reasons is not none %}

union all

select user_key, 1e6 + weight as weight, reason from {{ learned_reasons }}
{% endif %}
