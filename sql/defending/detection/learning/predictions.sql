-- One row per user: the chance of being fake, under the weights.
with sums as (
    select features.user_key, sum(cast(1e9 * features.value * weights.weight as bigint)) as logit
    from {{ features }} as features
    inner join {{ weights }} as weights on features.feature_key = weights.feature_key
    group by features.user_key
)

select user_key, 1 / (1 + exp(least(-logit / 1e9, 50))) as chance
from sums
