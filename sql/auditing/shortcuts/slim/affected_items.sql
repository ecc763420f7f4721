-- One row per scenario and item whose weights may not be the parent's: it has changed, or a changed
-- item was its neighbor or may now be one, or it has joined or left the best-sellers.
{% from "recommending/models/slim/macros.sql" import discounts, similarity %}
with parent_neighborhoods as (
    select own.scenario, own.item_key, neighborhoods.members, neighborhoods.bar
    from {{ neighborhoods }} as neighborhoods
    inner join {{ parent_items }} as own on neighborhoods.item_number = own.item_number
),

parent_members as (
    select listed.scenario, listed.item_key, member.item_key as member_key
    from (
        select scenario, item_key, unnest(members) as member_number from parent_neighborhoods
    ) as listed
    inner join {{ parent_items }} as member on listed.member_number = member.item_number
),

discounts as (
    {{ discounts(items) }}
),

best_in_either as (
    select scenario, item_key from {{ best_sellers }}
    union all
    select families.scenario, best.item_key
    from {{ best_sellers }} as best
    inner join {{ families }} as families on best.scenario = families.parent
)

select scenario, item_key from {{ changed }}
union
select changed.scenario, members.item_key
from {{ changed }} as changed
inner join {{ families }} as families on changed.scenario = families.scenario
inner join parent_members as members
    on families.parent = members.scenario and changed.item_key = members.member_key
union
select pairs.scenario, pairs.item_key
from {{ changed_pairs }} as pairs
inner join discounts as own on pairs.scenario = own.scenario and pairs.item_key = own.item_key
inner join discounts as other
    on pairs.scenario = other.scenario and pairs.other_key = other.item_key
left join parent_neighborhoods as earlier
    on own.parent = earlier.scenario and own.item_key = earlier.item_key
where {{ similarity("pairs.count", "own", "other", damping) }} >= coalesce(earlier.bar, 0)
union
select scenario, item_key from best_in_either
group by scenario, item_key
having count(*) = 1
