-- One row per basket and item to delete from it: all but a share of each item's, by lot.
--
-- With `sizes`, a line's weight in the draw is its basket's size to a power. That moves the item's
-- mean log size by about power * variance * (how far a weight moves a line's chance), which is set
-- to what `slope` expects of an item that sells this share as much.
{% from "hiding/macros.sql" import log_size %}
{# A few lines in baskets of nearly one size would else be chosen by size alone. #}
{% set MOST_POWER = 3 %}
with lines as (
    select
        holdings.basket_id,
        holdings.item_id,
        holdings.lot,
        shares.share,
        {{ log_size("sizes.size") if sizes else "0" }} as log_size
    from {{ holdings }} as holdings
    inner join {{ shares }} as shares on holdings.item_id = shares.item_id
    {% if sizes %}
    inner join {{ sizes }} as sizes on holdings.basket_id = sizes.basket_id
    {% endif %}
    where holdings.is_free
),

items as (
    select
        item_id,
        count(*) as lines,
        sum(cast(log_size as hugeint) * log_size) / count(*) / 1e12
        - pow(sum(log_size) / count(*) / 1e6, 2) as variance,
        -- A share of 0 or 1 leaves nothing to choose.
        least(greatest(min(share), 0.001), 0.999) as share
    from lines
    group by item_id
),

powers as (
    select
        item_id,
        lines,
        round(greatest(-{{ MOST_POWER }}, least(
            {{ MOST_POWER }},
            {{ slope }} * ln(share)
            / (greatest(variance, 1e-9) * (share - 1) * ln(1 - share) / share)
        )), 4) as power
    from items
)

select lines.basket_id, lines.item_id
from lines
inner join powers on lines.item_id = powers.item_id
qualify
    -- A race of exponential clocks, each as quick as its weight.
    row_number() over (
        partition by lines.item_id
        order by
            ln(-ln((cast(lines.lot // 4096 as double) + 0.5) / {{ 2 ** 51 }}))
            - powers.power * lines.log_size / 1e6,
            lines.lot
    ) > lines.share * powers.lines
