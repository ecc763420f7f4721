-- One row per itemset that is short enough, and holds the required items.
{% from "macros/lists.sql" import holds_any %}
select * from {{ itemsets }}
where
    true
    {% if max_length %}
    and size <= {{ max_length }}
    {% endif %}
    {% for items in required %}
    and {{ holds_any("items", items) }}
    {% endfor %}
