-- One row per user and item that may be recommended, with its place in the user's list.
{% from "macros/scores.sql" import best_first, is_recommendable %}
with ranked as (
    select
        scenario,
        user_key,
        row_number() over (partition by scenario, user_key order by {{ best_first() }}) as rank,
        item_key,
        score
    from {{ scores }}
    where {{ is_recommendable("score", predicts_ratings) }}
)

select * from ranked
{% if top %}
where rank <= {{ top }}
{% endif %}
