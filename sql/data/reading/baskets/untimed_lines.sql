-- One row per basket and item in it, as often as the source has them, without the time.
select * exclude (bought_at) from {{ lines }}
