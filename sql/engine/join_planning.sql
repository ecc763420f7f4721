-- One thread scans each row group of 122,880 rows, unless parallelism is forced.
-- noqa: disable=PRS
{% if as_written %}
set disabled_optimizers
= 'join_order, build_side_probe_side, join_filter_pushdown, compressed_materialization';
pragma verify_parallelism
{% else %}
reset disabled_optimizers;
pragma disable_verify_parallelism
{% endif %}
