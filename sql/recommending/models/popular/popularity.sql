-- One row per item, with its raters, how many of them liked it, and its place by raters.
{% from "macros/scores.sql" import best_first, rounded %}
{% from "macros/tokens.sql" import is_like, item_of %}
with counts as (
    select
        scenario,
        {{ item_of("item_id") }} as item_key,
        count(*) as raters,
        count(*) filter (where {{ is_like("item_id") }}) as likes
    from {{ lines }}
    group by all
)

select
    *,
    cast(raters as double) as score,
    {{ rounded("(2 * likes - raters) / raters") }} as leaning,
    row_number() over (partition by scenario order by {{ best_first("raters") }}) as place
from counts
