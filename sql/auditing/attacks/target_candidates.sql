-- One row per item that may be drawn as a target.
select item_key as key, ratings, item_mean as level
from {{ item_statistics }}
where not list_contains(cast({{ segment_items }} as integer[]), item_key)
{% if best_liked %}
order by acclaim desc, item_key asc
limit {{ best_liked }}
{% endif %}
