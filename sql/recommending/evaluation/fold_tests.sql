-- One row per rating that these folds hold out.
select fold as scenario, user_key, item_key, points
from {{ split }}
where fold between {{ folds[0] }} and {{ folds[-1] }}
{% if sample %}
    and user_key in (select user_key from {{ sample }})
{% endif %}
