-- One row per searched itemset. With any of its implied items it has the same count.
{% for level in levels %}
select itemset_key, implied, count from {{ level }}
{{ "union all" if not loop.last else "" }}
{% endfor %}
