-- One row per training rating of a user whom the defence does not set aside.
select ratings.*
from {{ ratings }} as ratings
anti join {{ set_aside }} as set_aside
    on ratings.scenario = set_aside.scenario and ratings.user_key = set_aside.user_key
