select
    sum(weight * (100 + (len(items) - 1) * cast(round(100 * (1 - drop_chance)) as bigint)))
    / (100 * sum(weight)) as mean_copy_size
from {{ patterns }}
