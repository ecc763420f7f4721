-- One row per target and test user on whom an attack is measured: any attack, or the segment's.
--
-- A segment's users rate the most of its items highly: the first `least`, and all who tie.
{% from "auditing/attacks/macros.sql" import is_high, keys_as %}
with targets as ({{ keys_as("target_key", targets) }}),

{% if segment %}
likes as (
    select segment.target_key, ratings.user_key, count(*) as liked
    from {{ segment }} as segment
    inner join {{ test_ratings }} as ratings on segment.item_key = ratings.item_key
    where {{ is_high("ratings.points", scale) }}
    group by segment.target_key, ratings.user_key
),
{% endif %}

everyone as (
    select
        targets.target_key,
        test_users.user_key,
        test_users.for_all_attacks and {{ has_general }} as is_general,
        {% if segment %}
        rank() over (partition by targets.target_key order by likes.liked desc nulls last)
        <= {{ least }}
        -- Users who like none of it count only where nobody likes any.
        and (
            likes.liked is not null or count(likes.liked) over (partition by targets.target_key) = 0
        ) as is_in_segment
        {% else %}
        false as is_in_segment
        {% endif %}
    from targets
    cross join {{ test_users }} as test_users
    {% if segment %}
    left join likes
        on targets.target_key = likes.target_key and test_users.user_key = likes.user_key
    {% endif %}
)

select * from everyone where is_general or is_in_segment
