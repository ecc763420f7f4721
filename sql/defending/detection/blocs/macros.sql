{% from "defending/detection/evidence.sql" import chance_of_backing %}

{# The CTE `expected`: for each target and other item, how many fans share it, and its chance.
   `is_fan` and `is_other` choose among the likes, as `fans` and `other`. #}
{% macro shared_likes(likes, is_fan, is_other) -%}
targets as (
    select item_key, count(*) as fans, exp(round(avg(ln(user_likes)), 6)) as usual_likes
    from {{ likes }} as fans
    where {{ is_fan }}
    group by item_key
),

pairs as (
    select fans.item_key as target_key, other.item_key, other.item_likes, count(*) as shared
    from {{ likes }} as fans
    inner join {{ likes }} as other
        on fans.user_key = other.user_key and fans.item_key != other.item_key
    where {{ is_fan }} and {{ is_other }}
    group by fans.item_key, other.item_key, other.item_likes
),

expected as (
    select
        pairs.*,
        targets.fans,
        {{ chance_of_backing("usual_likes", "item_likes", likes.rows) }} as chance
    from pairs
    inner join targets on pairs.target_key = targets.item_key
)
{%- endmacro %}
