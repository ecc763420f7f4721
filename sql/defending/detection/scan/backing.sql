-- One row per rating and band that it lies in. Items of one tier are about equally popular.
select ratings.user_key, ratings.item_key, ratings.popularity // 1000 as tier, bands.band_key
from {{ rating_traits }} as ratings
inner join {{ bands }} as bands on ratings.points between bands.lowest and bands.highest
