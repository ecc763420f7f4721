-- One row per scenario, probe and item whose neighbors the attack changes, with both scores.
--
-- The closest fake contests the last position, the next one the position before it, and so on. A
-- fake takes one that is free, or whose holder weighs less: a tie goes to the real user.
{% from "macros/pearson.sql" import mean_vote, weight_in %}
{% from "macros/scores.sql" import rounded %}
with entrants as not materialized (
    select *, {{ weight_in("closeness") }} as weight from {{ contenders }}
),

contests as (
    select
        *,
        cast({{ size }} + 1 - row_number() over (
            partition by scenario, probe_key, item_key order by closeness desc
        ) as integer) as position
    from entrants
    where not has_room
),

holders as (
    select * from {{ real_neighbors }}
    where
        probe_key in (select probe_key from {{ trials }})
        and item_key in (select item_key from {{ contenders }})
),

tallies as (select * from {{ tallies }} where user_key in (select probe_key from {{ trials }})),

gains as (
    select scenario, probe_key, item_key, vote, abs(weight) as weight from entrants where has_room
    union all
    select
        contests.scenario,
        contests.probe_key,
        contests.item_key,
        contests.vote - coalesce(holders.vote, 0) as vote,
        abs(contests.weight) - coalesce(abs(holders.weight), 0) as weight
    from contests
    left join holders
        on contests.probe_key = holders.probe_key
        and contests.item_key = holders.item_key
        and contests.position = holders.position
    where contests.position > 0 and (holders.weight is null or contests.weight > holders.weight)
),

swaps as (
    select scenario, probe_key, item_key, sum(vote) as votes, sum(weight) as weights
    from gains
    group by scenario, probe_key, item_key
)

select
    swaps.scenario,
    swaps.probe_key,
    swaps.item_key,
    tallies.score as clean_score,
    {{ rounded("means.mean_rating + " ~ mean_vote(
        "swaps.votes + coalesce(tallies.votes, 0)",
        "swaps.weights + coalesce(tallies.weights, 0)",
        scale,
        shrinkage
    )) }} as score
from swaps
left join tallies on swaps.probe_key = tallies.user_key and swaps.item_key = tallies.item_key
inner join {{ means }} as means on swaps.probe_key = means.probe_key
