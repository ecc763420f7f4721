-- One row per user in a group that attacks an item, with the group of the strongest evidence.
select members.user_key, verdicts.lead_key
from {{ members }} as members
inner join {{ verdicts }} as verdicts on members.lead_key = verdicts.lead_key
where verdicts.is_attack
qualify row_number() over (
    partition by members.user_key order by verdicts.evidence desc, verdicts.lead_key asc
) = 1
