with peer_counts as (
    select count(*) as peers from {{ peers }}
    group by scenario
)

select
    (select coalesce(max(peers), 0) from peer_counts) as peers,
    (select count(distinct item_key) from {{ reach }}) as items
