-- One row per item to thin: the share of its free lines that stays.
--
-- Thinning an item scales the count of each rule that holds it. The share takes the item's
-- strongest rule to a drawn part of the count that would make it minable.
{% from "macros/exact.sql" import least_count %}
{% from "macros/random.sql" import random_bits %}
with stocks as (
    select
        item_id,
        count(*) as lines,
        count(*) filter (where is_released) as released,
        {{ aims[0] }} + {{ random_bits(seed, "aim", ["cast(item_id as varchar)"]) }}
        % {{ aims[1] - aims[0] + 1 }} as aim_percent
    from {{ holdings }}
    group by item_id
    having bool_or(is_free)
),

demands as (
    select
        antecedent_key,
        consequent_key,
        count,
        -- Thinning leaves a lift as it is, so a least lift is no help.
        greatest(
            {{ guarded.min_count }},
            if(is_hidden_by_count, 0, {{ least_count("antecedent_count", guarded.min_confidence) }})
        ) as bar,
        unnest(if(is_hidden_by_count, antecedent || consequent, consequent)) as item_id
    from {{ minable }}
    -- Hiding x => y hides x => y, z as well, unless it is the lift that hides it.
    where {{ "is_sensitive" if guarded.min_lift else "is_target" }}
),

-- Where any of several items would do, the rarest costs the fewest lines.
charged as (
    select
        stocks.item_id,
        stocks.lines,
        stocks.released,
        (demands.bar * stocks.aim_percent // 100) / demands.count as share
    from demands
    inner join stocks on demands.item_id = stocks.item_id
    qualify row_number() over (
        partition by demands.antecedent_key, demands.consequent_key
        order by stocks.lines, cast(stocks.item_id as varchar)
    ) = 1
)

select
    item_id,
    -- The free lines make up for the released ones, but by at most half of themselves in a pass.
    min(greatest((share * lines - released) / (lines - released), share / 2)) as share
from charged
group by item_id
