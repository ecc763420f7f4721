-- One row per target examined for a bloc: the number of its segment's items that best tells its
-- fans from the other users, how steeply the odds of liking it fall below that number, and the
-- verdict.
{% from "defending/detection/evidence.sql" import fitted_likelihood, odds_ratio %}
with levels as (
    select target_key, held, count(*) as users, sum(is_fan) as fans
    from {{ holdings }}
    group by target_key, held
),

splits as (
    select
        cuts.target_key,
        cuts.held as least_held,
        sum(levels.fans) as all_fans,
        sum(case when levels.held >= cuts.held then levels.users else 0 end) as holders,
        sum(case when levels.held >= cuts.held then levels.fans else 0 end) as backers,
        {% for name, counted in [("near_holders", "users"), ("near_backers", "fans")] %}
        sum(
            case
                when levels.held between cuts.held // 2 and cuts.held - 1 then levels.{{ counted }}
                else 0
            end
        ) as {{ name }}{{ "," if not loop.last else "" }}
        {% endfor %}
    from levels as cuts
    inner join levels on cuts.target_key = levels.target_key
    where cuts.held >= 2
    group by cuts.target_key, cuts.held
),

best_splits as (
    select *, (near_backers + 0.5) / (near_holders + 1) as chance
    from splits
    qualify row_number() over (
        partition by target_key
        order by
            round(
                {{ fitted_likelihood("backers", "holders") }}
                + {{ fitted_likelihood("all_fans - backers", users ~ " - holders") }},
                6
            ) desc,
            least_held asc
    ) = 1
),

weighed as (
    select
        splits.target_key as item_key,
        segments.segment_items,
        splits.least_held,
        cast(splits.holders as bigint) as holders,
        cast(splits.backers as bigint) as backers,
        cast(splits.all_fans as bigint) as fans,
        round(splits.holders * splits.chance, 3) as expected_backers,
        round({{ odds_ratio("backers", "holders", "chance") }}, 3) as odds_ratio,
        round(
            {{ fitted_likelihood("backers", "holders") }}
            + {{ fitted_likelihood("near_backers", "near_holders") }}
            - {{ fitted_likelihood("backers + near_backers", "holders + near_holders") }},
            3
        ) as evidence,
        lifts.lift,
        round(coalesce(tails.long_tail, 0) / segments.strength, 3) as long_tail
    from best_splits as splits
    inner join {{ segments }} as segments on splits.target_key = segments.target_key
    inner join {{ lifts }} as lifts on splits.target_key = lifts.target_key
    left join {{ long_tails }} as tails on splits.target_key = tails.target_key
)

select
    *,
    backers >= {{ fewest_members }}
    and backers >= fans * {{ least_part }}
    and long_tail <= {{ most_long_tail }}
    and evidence >= {{ least_evidence }}
    and odds_ratio >= {{ least_odds_ratio }} * pow(greatest(coalesce(lift, 1), 1), {{ lift_power }})
        as is_attack
from weighed
