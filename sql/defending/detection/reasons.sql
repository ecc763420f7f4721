-- One row per flagged user and reason for the flag. The weightiest has the highest `weight`.
with members as (
    select
        members.*,
        concat('item ', cast(items.item_id as varchar)) as item,
        concat('user ', cast(twins.user_id as varchar)) as twin,
        -- The scan lists a user under one item only, so its groups are larger than their rows.
        coalesce(verdicts.backers, count(*) over (partition by members.test, members.group_key))
            as members
    from {{ members }} as members
    left join {{ verdicts }} as verdicts
        on members.test = 'scan' and members.group_key = verdicts.lead_key
    left join {{ items }} as items on members.item_key = items.item_key
    left join {{ users }} as twins on members.twin_key = twins.user_key
),

reasons as (
    select
        user_key,
        1e8 + members as weight,
        case test
            when 'scan' then concat('one of ', members, ' look-alikes who ', intent, ' ', item)
            when 'crowd' then concat('one of ', members, ' profiles that seem made by one program')
            when 'bloc'
                then concat(
                    'one of ', members, ' users who push ', item, ' beside the same popular items'
                )
            when 'burst'
                then concat('one of ', members, ' users who ', intent, ' ', item, ' in one burst')
            when 'copy'
                then concat(
                    'copies the profile of ', twin,
                    case when item_key is not null then concat(' to ', intent, ' ', item) end
                )
        end as reason
    from members
    -- A group that backs many items would give the same reason for each.
    qualify row_number() over (
        partition by user_key, test order by confidence desc, group_key asc
    ) = 1

    union all

    select
        user_key,
        abs(standard_score) as weight,
        case when standard_score < 0 then {{ when_low }}[signal_key] -- noqa: PRS
            else {{ when_high }}[signal_key]
        end as reason
    from {{ user_signals }}
    where abs(standard_score) >= 2
)

select * from reasons where user_key in (select user_key from {{ scores }} where is_flagged)
{% if learned_reasons is not none %}

union all

select user_key, 1e6 + weight as weight, reason from {{ learned_reasons }}
{% endif %}
