-- One row per rating, as a like or a dislike in its user's basket.
--
-- The mean is that of the ratings that are left, as a reader of the output would find it.
{% from "macros/tokens.sql" import like_cut, token_name %}
with cuts as (
    select basket_id, {{ like_cut("sum(points)", "count(*)") }} as cut from {{ lines }}
    group by basket_id
)

select {{ "distinct" if has_repeats else "" }}
    lines.basket_id,
    {{ token_name("lines.item_id", "lines.points > cuts.cut") }} as item_id
from {{ lines }} as lines
inner join cuts on lines.basket_id = cuts.basket_id
