-- One row per test user. One who is not `for_all_attacks` was drawn for the segment attack alone.
{% from "auditing/attacks/macros.sql" import keys_as %}
with general as ({{ keys_as("user_key", general) }}),

in_segment as ({{ keys_as("user_key", in_segment) }})

select user_key, user_id, user_key in (select user_key from general) as for_all_attacks
from {{ users }}
where for_all_attacks or user_key in (select user_key from in_segment)
