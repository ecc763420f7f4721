-- One row per weight, and one per best-seller with its base weight, whose neighbor is item 0.
--
-- That is a part of its regression's intercept: the share of baskets that its neighbors leave
-- unexplained.
{% from "recommending/models/slim/macros.sql" import in_grains, is_positive %}
with explained as (
    select
        weights.scenario,
        weights.item_key,
        sum({{ in_grains("weights.weight * neighbors.share") }}) as share
    from {{ weights }} as weights
    inner join {{ items }} as neighbors
        on weights.scenario = neighbors.scenario and weights.neighbor_key = neighbors.item_key
    group by weights.scenario, weights.item_key
),

bases as (
    select
        best.scenario,
        best.item_key,
        {{ in_grains("(best.share - coalesce(explained.share, 0)) * " ~ part) }} as weight
    from {{ best_sellers }} as best
    left join explained on best.scenario = explained.scenario and best.item_key = explained.item_key
)

select scenario, item_key, neighbor_key, weight from {{ weights }}
union all
select scenario, item_key, 0 as neighbor_key, weight from bases
where {{ is_positive("weight") }}
