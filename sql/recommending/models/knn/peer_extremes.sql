select
    coalesce(max(largest_points), 0) as largest_points,
    coalesce(max(ratings), 0) as longest_profile
from {{ peers }}
