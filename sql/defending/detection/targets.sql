-- One row per item that a group backs: how many members do, against how many would by chance.
--
-- The scan weighs its own items. For the other groups, chance is that of rating the item at all, by
-- a member who picks as the other users do or picks blindly, whichever is likelier.
{% from "defending/detection/evidence.sql" import chance_of_backing, odds_ratio, surprise %}
with members as (
    select
        members.test,
        members.group_key,
        members.user_key,
        members.item_key as named_key,
        count(*) over (partition by members.test, members.group_key) as members,
        sum(profiles.ratings) over (partition by members.test, members.group_key) as given
    from {{ members }} as members
    inner join {{ profiles }} as profiles on members.user_key = profiles.user_key
    where members.test != 'scan'
),

backed as (
    select
        backing.item_key,
        backing.intent,
        members.members,
        members.given,
        coalesce(members.named_key = backing.item_key, false) as is_named,
        count(*) as backers
    from members
    inner join {{ backing }} as backing on members.user_key = backing.user_key
    -- A group that was found by its target needs no other.
    where members.named_key is null or members.named_key = backing.item_key
    group by
        members.test, members.group_key, members.members, members.given, members.named_key,
        backing.item_key, backing.intent
),

items as (
    select item_key, count(*) as raters, sum(count(*)) over () as all_given
    from {{ ratings }}
    group by item_key
),

expected as (
    select
        backed.*,
        {{ chance_of_backing(
            "given / members",
            "greatest(raters - backers, all_given / " ~ item_count ~ ")",
            "all_given",
        ) }} as chance
    from backed
    inner join items on backed.item_key = items.item_key
),

weighed as (
    select
        *,
        round(members * chance, 3) as expected_backers,
        round({{ surprise("backers", "members", "chance") }}, 3) as evidence
    from expected
),

targets as (
    select item_key, intent, backers, expected_backers, evidence
    from weighed
    where
        is_named
        or (
            evidence >= {{ least_evidence }}
            and {{ odds_ratio("backers", "members", "chance") }} >= {{ least_odds_ratio }}
        )
    union all
    select item_key, intent, backers, expected_backers, evidence
    from {{ verdicts }}
    where is_attack
)

select *
from targets
qualify row_number() over (
    partition by item_key, intent order by evidence desc, backers desc, expected_backers asc
) = 1
