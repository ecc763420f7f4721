{% if as_written %}
set disabled_optimizers
= 'join_order, build_side_probe_side, join_filter_pushdown, compressed_materialization'
{% else %}
reset disabled_optimizers
{% endif %}
