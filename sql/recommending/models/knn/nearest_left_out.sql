-- One row per rating, with the closest peers who rated the item, judged by the rest of the profile.
--
-- A peer who rated the item has it in the overlap, so it is subtracted from the pair's sums.
{% from "macros/pearson.sql"
    import closeness, greatest_few, least_weight, pair_number, pearson_sums_without, weight %}
with other_items as (
    select
        active.profile_number,
        active.item_key,
        peer.peer_number,
        {{ pearson_sums_without("active.points", "peer.points") }}
    from {{ peer_ratings }} as peer
    inner join {{ active }} as active
        on active.scenario = peer.scenario and active.item_key = peer.item_key
    inner join {{ overlap_sums }} as pair
        on {{ pair_number("peer.peer_number", "active.profile_number", stride) }}
        = {{ pair_number("pair.peer_number", "pair.profile_number", stride) }}
),

weights as (
    select profile_number, item_key, peer_number, {{ weight(nearness.significance) }} as weight
    from other_items
),

closest as (
    select
        profile_number,
        item_key,
        {{ greatest_few(closeness("weight", "peer_number"), size) }} as closest
    from weights
    where weight >= {{ least_weight(nearness.min_similarity) }}
    group by profile_number, item_key
)

select
    active.scenario,
    active.user_key,
    active.profile_number,
    (active.profile_total - active.points) / (active.profile_size - 1) / {{ unit }} as mean_rating,
    active.item_key,
    closest.closest
from closest
inner join {{ active }} as active
    on closest.profile_number = active.profile_number and closest.item_key = active.item_key
