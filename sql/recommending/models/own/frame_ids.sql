-- One row per user or item, with its id in the type that the user's own recommender gets.
{% set kind = "user" if of_users else "item" %}
select {{ kind }}_key, cast({{ kind }}_id as {{ id_type }}) as {{ kind }}_id
from {{ ids }}
