-- One row per user and one per item, with a random mass in each factor.
{% from "macros/random.sql" import integer_below %}
{% from "macros/segments.sql" import full_weight, per_segment %}
{% set draw = integer_below(full_weight(), seed, "first mass", ["owner_key", "#"]) %}
with owners as (
    select scenario, user_number, null as item_number, user_key as owner_key from {{ users }}
    union all
    select scenario, null as user_number, item_number, -item_key as owner_key from {{ items }}
)

select
    scenario,
    user_number,
    item_number,
    {{ per_segment("cast(1 + " ~ draw ~ " as double) as mass_#", segments) }}
from owners
