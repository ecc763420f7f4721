-- One row per scenario, probe and item whose neighbors the attack changes, with both scores.
--
-- The closest fake contests the last seat, the next one the seat before it, and so on. A fake
-- takes a seat that is free, or whose holder weighs less: a tie goes to the real user's lower key.
{% from "macros/pearson.sql" import mean_vote, weight_in %}
{% from "macros/scores.sql" import rounded %}
with entrants as not materialized (
    select batch.scenario, contenders.*, {{ weight_in("contenders.closeness") }} as weight
    from {{ contenders }} as contenders
    inner join {{ batch }} as batch
        on contenders.group_key = batch.group_key and contenders.fake_key <= batch.last_key
),

contests as (
    select
        *,
        cast({{ size }} + 1 - row_number() over (
            partition by scenario, probe_key, item_key order by closeness desc
        ) as integer) as position
    from entrants
    where not is_sure
),

seats as (select * from {{ seats }} where probe_key in (select probe_key from {{ trials }})),

tallies as (select * from {{ tallies }} where user_key in (select probe_key from {{ trials }})),

gains as (
    select scenario, probe_key, item_key, vote, abs(weight) as weight from entrants where is_sure
    union all
    select
        contests.scenario,
        contests.probe_key,
        contests.item_key,
        contests.vote - coalesce(seats.vote, 0) as vote,
        abs(contests.weight) - coalesce(abs(seats.weight), 0) as weight
    from contests
    left join seats
        on contests.probe_key = seats.probe_key
        and contests.item_key = seats.item_key
        and contests.position = seats.position
    where contests.position > 0 and (seats.weight is null or contests.weight > seats.weight)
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
