-- One row per user and band: how many of the user's ratings lie in it.
select user_key, band_key, count(*) as given
from {{ backing }}
group by user_key, band_key
