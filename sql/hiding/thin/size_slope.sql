-- How the mean log size of an item's baskets goes with the log of its count, among frequent items.
-- It is below 0 in most data: only the best sellers are bought on short trips too.
{% from "hiding/macros.sql" import log_size %}
{% from "macros/scores.sql" import exact_mean %}
{# Added to the variance, so that items which all sell alike give no slope. #}
{% set LEAST_VARIANCE = 0.01 %}
with sizes as materialized (select basket_id, {{ log_size("size") }} as log_size from {{ sizes }}),

items as (
    select ln(count(*)) as sales, sum(sizes.log_size) / count(*) / 1e6 as mean_size
    from {{ lines }} as lines
    inner join sizes on lines.basket_id = sizes.basket_id
    group by lines.item_id
    having count(*) >= {{ min_count }}
),

means as (
    select
        {{ exact_mean("sales") }} as sales,
        {{ exact_mean("mean_size") }} as mean_size,
        {{ exact_mean("sales * sales") }} as squares,
        {{ exact_mean("sales * mean_size") }} as products
    from items
    having count(*) >= {{ fewest_items }}
)

select
    coalesce(
        max(round(
            (products - sales * mean_size) / (squares - sales * sales + {{ LEAST_VARIANCE }}), 4
        )),
        0
    ) as slope
from means
