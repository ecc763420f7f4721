{% if bits %}
set perfect_ht_threshold = {{ bits }}
{% else %}
reset perfect_ht_threshold
{% endif %}
