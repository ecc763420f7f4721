{# Pearson's correlation from exact sums, the choice of neighbors, and Resnick's formula. #}

{# Points in a type whose sums and products are exact. Doubles are quicker, while they suffice. #}
{% macro summable(points, is_wide) -%}
cast({{ points }} as {{ "hugeint" if is_wide else "double" }})
{%- endmacro %}

{% macro pearson_sums(x, y) -%}
count(*) as shared_items,
sum({{ x }}) as sum_x,
sum({{ y }}) as sum_y,
sum({{ x }} * {{ x }}) as sum_xx,
sum({{ y }} * {{ y }}) as sum_yy,
sum({{ x }} * {{ y }}) as sum_xy
{%- endmacro %}

{# The same sums, with one pair of ratings taken out. #}
{% macro pearson_sums_without(x, y) -%}
shared_items - 1 as shared_items,
sum_x - {{ x }} as sum_x,
sum_y - {{ y }} as sum_y,
sum_xx - {{ x }} * {{ x }} as sum_xx,
sum_yy - {{ y }} * {{ y }} as sum_yy,
sum_xy - {{ x }} * {{ y }} as sum_xy
{%- endmacro %}

{# Null when either side is flat, where corr() gives a NaN that sorts above every number. #}
{% macro pearson(suffix="") -%}
{% filter replace("@", suffix) -%}
cast(shared_items@ * sum_xy@ - sum_x@ * sum_y@ as double) / sqrt(nullif(
    cast(shared_items@ * sum_xx@ - sum_x@ * sum_x@ as double)
    * cast(shared_items@ * sum_yy@ - sum_y@ * sum_y@ as double), 0
))
{%- endfilter %}
{%- endmacro %}

{# A weight is a similarity in whole trillionths, so that equal similarities compare equal.
   The names of the sums end in `suffix`. #}
{% macro weight(significance, suffix="") -%}
cast(
    {{ pearson(suffix) }} * 1e12
    {% if significance %}
    * least(shared_items{{ suffix }}, {{ significance }}) / {{ significance }}
    {% endif %}
    as bigint
)
{%- endmacro %}

{# One number for two, the second of which spans at most `stride` values for any one first.
   DuckDB joins on a dense number by an array, with no hashing. #}
{% macro pair_number(first, second, stride) -%}
(cast({{ first }} as bigint) * {{ stride }} + {{ second }})
{%- endmacro %}

{% macro least_weight(min_similarity) -%}
{{ -(-min_similarity.numerator * 10 ** 12 // min_similarity.denominator) }}
{%- endmacro %}

{% macro similarity_of(weight) -%}
({{ weight }} / 1e12)
{%- endmacro %}

{# One BIGINT that orders peers by weight, and then by the lower number (of 23 bits). #}
{% macro closeness(weight, peer_number) -%}
({{ weight }} * 8388608 + (8388607 - {{ peer_number }}))
{%- endmacro %}

{% macro weight_in(closeness) -%}
({{ closeness }} >> 23)
{%- endmacro %}

{% macro peer_number_in(closeness) -%}
cast(8388607 - ({{ closeness }} & 8388607) as integer)
{%- endmacro %}

{# An aggregate: the greatest values as a descending list, by a heap and with no sort. #}
{% macro greatest_few(value, size) -%}
max({{ value }}, {{ size }})
{%- endmacro %}

{% macro _grain(scale) -%}
{{ 2 ** 20 * scale.unit / ((scale.highest - scale.lowest) or 1) }}
{%- endmacro %}

{# A neighbor's weighted deviation as a whole number: a sum of doubles depends on the row order. #}
{% macro vote(weight, deviation, scale) -%}
cast({{ weight }} * {{ deviation }} * {{ _grain(scale) }} as bigint)
{%- endmacro %}

{# The weighted mean of deviations, from the sums of votes and of absolute weights. Shrinkage is
   a neighbor of that similarity, with no deviation. Null where all weights are 0. #}
{% macro mean_vote(votes, weights, scale, shrinkage=0) -%}
cast({{ votes }} as double) / {{ _grain(scale) }}
/ (nullif(cast({{ weights }} as double), 0) + {{ shrinkage }} * 1e12)
{%- endmacro %}

{# An aggregate: the same, from each neighbor's weight and deviation. #}
{% macro resnick(weight, deviation, scale, shrinkage=0) -%}
{{ mean_vote(
    "sum(" ~ vote(weight, deviation, scale) ~ ")", "sum(abs(" ~ weight ~ "))", scale, shrinkage
) }}
{%- endmacro %}
