-- One row per trusted user who is drawn to measure the cost of a defence.
{% from "macros/random.sql" import random_bits %}
select user_key
from {{ trusted }}
group by user_key
order by {{ random_bits(seed, "defence cost", ["user_key"]) }}, user_key
limit {{ count }}
