-- One row per item. No attack of fewer than `safe_below` profiles gets the rule recommender to
-- recommend it to anyone. That is 0 if it can already, and null if no attack ever can.
--
-- Where `is_tight`, an attack of exactly that size is known to work.
{% from "macros/exact.sql" import at_least %}
{% from "macros/tokens.sql" import is_like, item_of %}
{% set share = support.share %}
with verdict_counts as (
    select
        {{ item_of("item_id") }} as item_key,
        max(case when {{ is_like("item_id") }} then count else 0 end) as likes,
        max(case when {{ is_like("item_id") }} then 0 else count end) as dislikes
    from {{ token_counts }}
    group by {{ item_of("item_id") }}
),

bounds as (
    select
        *,
        -- The least e with likes + e >= share * (users + e), in whole numbers.
        {% if share == 1 %}
        case when likes = {{ users }} then 0 end as to_reach_share,
        {% else %}
        cast(
            (
                cast({{ users }} as hugeint) * {{ share.numerator }}
                - cast(likes as hugeint) * {{ share.denominator }}
                + {{ share.denominator - share.numerator - 1 }}
            ) // {{ share.denominator - share.numerator }} as bigint
        ) as to_reach_share,
        {% endif %}
        case
            when item_key in (select item_key from {{ witness_scores }} where score > 0) then 0
            when to_reach_share is not null
                then greatest(to_reach_share, {{ support.count }} - likes, 1)
        end as safe_below
    from verdict_counts
),

-- The attack of `safe_below` profiles that like the item, as a new user would meet it at the root.
attacked as (
    select *, likes + safe_below as attacked_likes, {{ users }} + safe_below as attacked_users
    from bounds
)

select
    items.item_id,
    attacked.safe_below,
    attacked.safe_below / {{ users }} as safe_share,
    coalesce(
        attacked.safe_below = 0
        or (
            {{ has_root_edges }}
            and {{ at_least("attacked_likes", "attacked_users", min_confidence) }}
            and attacked_likes > attacked.dislikes
        ),
        false
    ) as is_tight,
    attacked.likes,
    attacked.dislikes,
    -- An item that is recommended already is not at risk of it, so those come last.
    rank() over (
        order by coalesce(attacked.safe_below = 0, false), attacked.safe_below asc nulls last
    ) as rank
from attacked
inner join {{ items }} as items on attacked.item_key = items.item_key
order by rank asc, attacked.likes desc, items.item_key asc
