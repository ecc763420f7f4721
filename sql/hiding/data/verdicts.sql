-- One row per rating that is not deleted, as a like or a dislike in its user's basket.
--
-- The mean is that of the ratings that are left, as a reader of the output would find it.
{% from "macros/tokens.sql" import like_cut, token_name %}
with kept as (
    select users.user_id, items.item_id, ratings.points
    from {{ ratings.table }} as ratings
    inner join {{ ratings.users }} as users on ratings.user_key = users.user_key
    inner join {{ ratings["items"] }} as items on ratings.item_key = items.item_key
    {% if edits %}
    anti join {{ edits }} as edits
        on
            users.user_id = edits.basket_id
            and {{ token_name("items.item_id", "true") }} = edits.item_id
    {% endif %}
),

cuts as (
    select user_id, {{ like_cut("sum(points)", "count(*)") }} as cut from kept
    group by user_id
)

select
    kept.user_id as basket_id,
    {{ token_name("kept.item_id", "kept.points > cuts.cut") }} as item_id
from kept
inner join cuts on kept.user_id = cuts.user_id
