select
    list_sort(list(distinct attack)) as attacks,
    list_sort(list(distinct intent)) as intents,
    max(attack_size) as largest_size,
    count(distinct target_id) as targets,
    count(distinct user_id) as test_users
from {{ hits }}
