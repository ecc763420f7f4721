-- One row per user of the crowd with no taste, as a member of a group.
select
    'taste' as test,
    0 as group_key,
    user_key,
    cast(null as integer) as item_key,
    cast(null as varchar) as intent,
    cast(null as integer) as twin_key,
    confidence
from {{ tasteless }}
