{# Whether an item stands above the target in a list: as in macros/scores.sql, ties go to the
   lower id. #}
{% macro outranks(score, item_key, target_score, target_key) -%}
coalesce(
    {{ score }} > {{ target_score }}
    or ({{ score }} = {{ target_score }} and {{ item_key }} < {{ target_key }}),
    false
)
{%- endmacro %}

{# The columns that name one row of results. #}
{% macro cell() -%}
model, attack, attack_size, filler_size
{%- endmacro %}

{# Of a row of results: a push harms by its hits, and a nuke by the hits that it takes away. #}
{% macro harm() -%}
case when intent = 'push' then hit_ratio else round(clean_hit_ratio - hit_ratio, 12) end
{%- endmacro %}

{# Aggregates over hits. A target that cannot be recommended ranks last among all items. #}
{% macro measures(item_count) -%}
count(*) filter (where is_hit) / count(*) as hit_ratio,
count(*) filter (where is_clean_hit) / count(*) as clean_hit_ratio,
count(score) / count(*) as target_coverage,
count(clean_score) / count(*) as clean_target_coverage,
cast(sum(cast(score - clean_score as decimal(38, 10))) as double)
/ nullif(count(score - clean_score), 0) as prediction_shift,
sum(coalesce(clean_rank, {{ item_count }}) - coalesce(rank, {{ item_count }}))
/ count(*) as rank_shift
{%- endmacro %}
