-- One row per training rating of a user who has a rating held out in the same fold.
select training.*
from {{ training }} as training
semi join {{ tests }} as tests
    on training.scenario = tests.scenario and training.user_key = tests.user_key
