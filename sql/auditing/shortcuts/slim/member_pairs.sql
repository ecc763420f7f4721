-- One row per scenario and two members of one neighborhood, the lower key second.
{% from "macros/pearson.sql" import pair_number %}
with members as (
    select members, unnest(members) as member_number, generate_subscripts(members, 1) as place
    from {{ neighborhoods }}
),

cells as (select member_number, unnest(members[:place]) as other_number from members),

pairs as (
    select distinct {{ pair_number("member_number", "other_number % " ~ span, span) }} as pair
    from cells
)

select
    families.scenario,
    cast(pairs.pair // {{ span }} % {{ span }} as integer) as item_key,
    cast(pairs.pair % {{ span }} as integer) as other_key
from pairs
inner join {{ families }} as families
    on pairs.pair // {{ span }} // {{ span }} = families.first_number // {{ span }}
