-- One row per scenario and item of a fake.
select users.scenario, users.parent, users.user_key, lines.item_key, users.weight
from {{ lines }} as lines
inner join {{ users }} as users
    on lines.scenario = users.group_key and lines.user_key = users.user_key
