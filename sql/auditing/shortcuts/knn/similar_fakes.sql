-- One row per probe and fake who is similar enough to be its neighbor.
with profiles as (select distinct profile_number, user_key as probe_key from {{ active }})

select
    profiles.probe_key,
    peers.scenario as group_key,
    peers.peer_key as fake_key,
    similarities.peer_number,
    similarities.closeness
from {{ similarities }} as similarities
inner join profiles on similarities.profile_number = profiles.profile_number
inner join {{ peers }} as peers on similarities.peer_number = peers.peer_number
