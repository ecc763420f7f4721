-- One row per user whose profile is a copy of a twin's, with the item that it was made to back.
--
-- Real people have twins too, so a copy counts only as one of many: many that add the same item, or
-- many that repeat their twins' ratings one for one.
{% from "defending/detection/evidence.sql" import chance_of_backing, odds_ratio, surprise %}
-- Many twins of one user count once: they are those who bought the same set.
with originals as (
    select distinct twin_key, item_key, intent from {{ additions }}
),

totals as (
    select count(distinct twin_key) as adders, count(*) as additions from originals
),

added_items as (
    select item_key, intent, count(*) as backers
    from originals
    group by item_key, intent
    having count(*) >= {{ fewest_backers }}
),

all_backers as (
    select item_key, intent, count(*) as item_backers, sum(count(*)) over () as all_given
    from {{ backing }}
    group by item_key, intent
),

expected as (
    select
        added_items.*,
        totals.adders,
        -- Several twins add it, and yet most who back it do not.
        all_backers.item_backers > 2 * added_items.backers as is_favourite,
        {{ chance_of_backing("additions / adders", "item_backers - backers", "all_given") }}
            as chance
    from added_items
    inner join all_backers
        on added_items.item_key = all_backers.item_key and added_items.intent = all_backers.intent
    cross join totals
),

targets as (
    select item_key, intent, is_favourite, 1 - adders * chance / backers as confidence
    from expected
    where
        {{ odds_ratio("backers", "adders", "chance") }} >= {{ least_odds_ratio }}
        and {{ surprise("backers", "adders", "chance") }} >= {{ least_evidence }}
),

best_targets as (
    select additions.user_key, targets.*
    from {{ additions }} as additions
    inner join targets
        on additions.item_key = targets.item_key and additions.intent = targets.intent
    qualify row_number() over (
        partition by additions.user_key order by targets.confidence desc, targets.item_key asc
    ) = 1
),

-- Items that many twins add, and yet no more than is likely: the popular ones.
common_items as (
    select item_key, intent from added_items where backers >= {{ fewest_members }}
    except
    select item_key, intent from targets
),

added_counts as (
    select
        additions.user_key,
        count(*) as backed,
        count(common.item_key) as backed_common,
        count(*) - count(added.item_key) as backed_alone,
        count(case when added.is_favourite then 1 end) as backed_favourites,
        -- In thousandths of a nat, so that the sum is exact.
        sum(cast(round(1000 * ln(all_backers.all_given / all_backers.item_backers)) as bigint))
            as rarity
    from {{ additions }} as additions
    inner join all_backers
        on additions.item_key = all_backers.item_key and additions.intent = all_backers.intent
    left join expected as added
        on additions.item_key = added.item_key and additions.intent = added.intent
    left join common_items as common
        on additions.item_key = common.item_key and additions.intent = common.intent
    group by additions.user_key
),

-- A copy may drop one of its campaign's favourites, which its original then seems to add. So the
-- suspicion passes to a twin who adds only what it backs, and less likely items. One who adds
-- several that few others do is the original of a partial copy instead.
doubted as (
    select
        best_targets.*,
        twins.twin_key,
        coalesce(
            own.backed_favourites = own.backed
            and other.backed = twins.twin_ratings - twins.shared
            and other.rarity > own.rarity
            and other.backed_alone <= 1,
            false
        ) as may_pass
    from best_targets
    inner join {{ twins }} as twins on best_targets.user_key = twins.user_key
    inner join added_counts as own on twins.user_key = own.user_key
    left join added_counts as other on twins.twin_key = other.user_key
    -- A long profile can hold a short one and a favourite by chance, but rates in its own way.
    where
        not best_targets.is_favourite
        or own.backed = twins.ratings - twins.shared
        or twins.repeated >= twins.shared * {{ least_repeated }}
),

-- Where that holds for few who add an item, it is a true target.
suspected as (
    select
        *,
        case
            when may_pass and avg(cast(may_pass as integer)) over (partition by item_key) > 0.5
                then twin_key
            else user_key
        end as copy_key
    from doubted
),

aimed as (
    select * from suspected
    qualify row_number() over (partition by copy_key order by confidence desc, item_key asc) = 1
),

-- The longer twin may be a person's second account, or the original of a partial copy. So it must
-- add only what it backs, and the shorter one must add nothing that could be a target.
verbatim as (
    select twins.user_key, repeated / twin_ratings as confidence
    from {{ twins }} as twins
    inner join added_counts as own on twins.user_key = own.user_key
    left join added_counts as other on twins.twin_key = other.user_key
    where
        {{ has_ratings }}
        and ratings > twin_ratings
        and own.backed = ratings - shared
        and coalesce(other.backed = other.backed_common, true)
        and repeated >= greatest({{ fewest_repeats }}, twin_ratings * {{ least_repeated }})
    qualify count(*) over () >= {{ fewest_members }}
)

select
    twins.user_key,
    twins.twin_key,
    aimed.item_key,
    aimed.intent,
    round(coalesce(aimed.confidence, verbatim.confidence), 6) as confidence
from {{ twins }} as twins
left join aimed on twins.user_key = aimed.copy_key
left join verbatim on twins.user_key = verbatim.user_key
where aimed.copy_key is not null or verbatim.user_key is not null
