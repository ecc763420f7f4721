-- One row per test, group that it found, and member: the item that the group backs, if one is
-- known, the user whom a copy copies, and the chance that the member is not there by accident.
select
    'scan' as test,
    cast(verdicts.lead_key as integer) as group_key,
    attackers.user_key,
    verdicts.item_key,
    verdicts.intent,
    cast(null as integer) as twin_key,
    1 - verdicts.expected_backers / verdicts.backers as confidence
from {{ attackers }} as attackers
inner join {{ verdicts }} as verdicts on attackers.lead_key = verdicts.lead_key

union all

select
    'crowd' as test,
    crowd_key as group_key,
    user_key,
    null as item_key,
    null as intent,
    null as twin_key,
    chance as confidence
from {{ crowd_members }}

union all

select
    'copy' as test,
    coalesce(item_key, 0) as group_key,
    user_key,
    item_key,
    intent,
    twin_key,
    confidence
from {{ copies }}

union all

select
    'bloc' as test,
    item_key as group_key,
    user_key,
    item_key,
    'push' as intent,
    null as twin_key,
    confidence
from {{ bloc_members }}
{% if burst_members is not none %}

union all

select
    'burst' as test,
    item_key as group_key,
    user_key,
    item_key,
    intent,
    null as twin_key,
    confidence
from {{ burst_members }}
{% endif %}
