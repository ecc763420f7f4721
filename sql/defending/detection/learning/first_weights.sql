-- One row per feature, with a weight of zero.
select distinct feature_key, family, feature, cast(0 as double) as weight
from {{ features }}
