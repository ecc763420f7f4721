-- One row per rating and band that it lies in.
select ratings.user_key, ratings.item_key, bands.band_key
from {{ ratings }} as ratings
inner join {{ bands }} as bands on ratings.points between bands.lowest and bands.highest
