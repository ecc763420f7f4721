-- One row per basket and item in it, as often as the source says that it was bought.
select * exclude (sign) from {{ lines }}
where sign != 0
