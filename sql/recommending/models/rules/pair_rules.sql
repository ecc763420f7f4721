-- One row per token and one of its strongest rules.
{% from "macros/exact.sql" import at_least %}
{% from "macros/pearson.sql" import closeness, greatest_few, peer_number_in %}
{% from "recommending/models/rules/macros.sql" import in_trillionths, strength %}
with pairs as (
    {% if pairs %}
    select * from {{ pairs }}
    where
        item_number != other_number
        {% if antecedents %}
        and item_number in (
            select item_number from {{ items }}
            where item_key in (select item_key from {{ antecedents }})
        )
        {% endif %}
    {% else %}
    select 0 as item_number, 0 as other_number, 0 as count where false
    {% endif %}
),

candidates as (
    select
        pairs.item_number,
        pairs.other_number,
        {{ strength("pairs.count", "own.count", "other.count", "own.baskets", shrinkage) }}
            as strength
    from pairs
    inner join {{ items }} as own on pairs.item_number = own.item_number
    inner join {{ items }} as other on pairs.other_number = other.item_number
    where
        pairs.count >= own.min_count
        {% if min_confidence %}
        and {{ at_least("pairs.count", "own.count", min_confidence) }}
        {% endif %}
        {% if min_lift %}
        and {{ at_least(
            "cast(pairs.count as hugeint) * own.baskets", "own.count * other.count", min_lift
        ) }}
        {% endif %}
),

heaps as (
    select
        item_number,
        {{ greatest_few(closeness(in_trillionths("strength"), "other_number"), size) }} as strongest
    from candidates
    group by item_number
),

chosen as (
    select item_number, {{ peer_number_in("packed") }} as other_number
    from (select item_number, unnest(strongest) as packed from heaps) as listed
)

select
    own.scenario,
    [own.item_key] as antecedent,
    [other.item_key] as consequent,
    cast(pairs.count as bigint) as count,
    own.count as antecedent_count,
    other.count as consequent_count,
    own.baskets,
    own.item_number as antecedent_key
from pairs
inner join chosen
    on pairs.item_number = chosen.item_number and pairs.other_number = chosen.other_number
inner join {{ items }} as own on pairs.item_number = own.item_number
inner join {{ items }} as other on pairs.other_number = other.item_number
