-- One row per labelled user and feature.
select features.user_key, features.feature_key, features.value, labels.is_fake
from {{ features }} as features
inner join {{ labels }} as labels on features.user_key = labels.user_key
