-- One row per probe and item with real neighbors: their votes, and the weight that a fake must
-- beat to be a neighbor too. That bar is null while there is room for more. `uplift` is what
-- their positive votes alone add to the probe's mean.
{% from "macros/pearson.sql" import mean_vote %}
{% from "macros/scores.sql" import rounded %}
with tallies as (
    select
        probe_key,
        item_key,
        {{ size }} - count(*) as room,
        sum(vote) as votes,
        sum(greatest(vote, 0)) as positive_votes,
        cast(sum(abs(weight)) as bigint) as weights,
        case when count(*) = {{ size }} then min(weight) end as bar
    from {{ real_neighbors }}
    group by probe_key, item_key
)

select
    0 as scenario,
    tallies.probe_key as user_key,
    tallies.item_key,
    tallies.room,
    tallies.votes,
    tallies.weights,
    tallies.bar,
    {{ mean_vote("votes", "weights", scale, shrinkage) }} as deviation,
    {{ mean_vote("positive_votes", "weights", scale, shrinkage) }} as uplift,
    {{ rounded("means.mean_rating + " ~ mean_vote("votes", "weights", scale, shrinkage)) }}
        as score
from tallies
inner join {{ means }} as means on tallies.probe_key = means.probe_key
