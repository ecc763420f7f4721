-- One row per segment and item, as a neighborhood takes it.
--
-- Correlations come from exact sums, so they see a profile in whole 2^-14ths of the scale.
select
    scenario,
    segment as peer_key,
    item_key,
    cast(round(deviation / {{ span }} * 16384) as bigint) as points,
    deviation
from {{ profiles }}
