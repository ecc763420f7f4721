-- One row per item to thin: the share of its free lines that stays.
--
-- Thinning an item scales the count of each rule that holds it. The share takes the item's
-- strongest rule to a drawn part of the count that would make it minable. Given
-- `item_counts`, it also takes the item down to a drawn place among the best sellers.
{% from "macros/exact.sql" import least_count %}
{% from "macros/random.sql" import random_bits %}
{% macro drawn(purpose, range) -%}
{{ range[0] }} + {{ random_bits(seed, purpose, ["cast(item_id as varchar)"]) }}
% {{ range[1] - range[0] + 1 }}
{%- endmacro %}
with stocks as (
    select
        item_id,
        count(*) as lines,
        count(*) filter (where is_released) as released,
        {{ drawn("aim", aims) }} as aim_percent,
        {{ drawn("place", behind) }} as behind_percent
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
        stocks.behind_percent,
        (demands.bar * stocks.aim_percent // 100) / demands.count as share
    from demands
    inner join stocks on demands.item_id = stocks.item_id
    qualify row_number() over (
        partition by demands.antecedent_key, demands.consequent_key
        order by stocks.lines, cast(stocks.item_id as varchar)
    ) = 1
),

{% if item_counts %}
best_sellers as (
    select count, row_number() over (order by count desc) as place from {{ item_counts }}
    qualify place <= {{ best_sellers }}
),

{% endif %}
shares as (
    select item_id, lines, released, share from charged
    {% if item_counts %}
    union all
    select distinct
        charged.item_id,
        charged.lines,
        charged.released,
        greatest(best_sellers.count / own.count, {{ least_share }}) as share
    from charged
    inner join {{ item_counts }} as own on charged.item_id = own.item_id
    inner join best_sellers
        on
            best_sellers.place
            = 1 + charged.behind_percent * {{ [best_sellers, item_counts.rows] | min }} // 100
    {% endif %}
)

select
    item_id,
    -- The free lines make up for the released ones, but by at most half of themselves in a pass.
    min(greatest((share * lines - released) / (lines - released), share / 2)) as share
from shares
group by item_id
