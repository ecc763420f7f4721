{# The chance that a user gives an item a rating in some band, if the user spreads `given` such
   ratings over the items as the users outside the group do. #}
{% macro chance_of_backing(given, outside_backers, outside_given) -%}
least(1 - exp(-({{ given }}) * ({{ outside_backers }} + 1) / ({{ outside_given }} + 1)), 0.999)
{%- endmacro %}

{# The log-likelihood ratio of `hits` in `trials` against a chance, or 0 if there is no excess. #}
{% macro surprise(hits, trials, chance) -%}
case
    when {{ hits }} > {{ trials }} * {{ chance }} then round(
        {{ hits }} * ln({{ hits }} / ({{ trials }} * {{ chance }}))
        + ({{ trials }} - {{ hits }})
        * ln(greatest({{ trials }} - {{ hits }}, 1) / ({{ trials }} * (1 - {{ chance }}))),
        6
    )
    else 0
end
{%- endmacro %}

{# How many standard deviations a value is from its window's mean, or 0 if all are equal. #}
{% macro standard_score(value, window) -%}
coalesce(
    round(
        ({{ value }} - avg({{ value }}) over ({{ window }}))
        / nullif(round(stddev_pop({{ value }}) over ({{ window }}), 9), 0),
        6
    ),
    0
)
{%- endmacro %}

{# The odds of `hits` in `trials` over the odds of a chance. Each side gains one half. #}
{% macro odds_ratio(hits, trials, chance) -%}
(({{ hits }} + 0.5) / ({{ trials }} - {{ hits }} + 0.5) * (1 - {{ chance }}) / {{ chance }})
{%- endmacro %}

{# The log-likelihood of `hits` in `trials`, at their own rate. #}
{% macro fitted_likelihood(hits, trials) -%}
(
    ({{ hits }}) * ln(greatest({{ hits }}, 1) / greatest({{ trials }}, 1))
    + (({{ trials }}) - ({{ hits }}))
    * ln(greatest(({{ trials }}) - ({{ hits }}), 1) / greatest({{ trials }}, 1))
)
{%- endmacro %}

{# How far the log density of Student's t falls, at a squared distance in so many dimensions. #}
{% macro t_fall(squared_distance, freedom, dimensions=1) -%}
(({{ freedom }} + {{ dimensions }}) / 2 * ln(1 + ({{ squared_distance }}) / {{ freedom }}))
{%- endmacro %}

{# How long a group of ratings took to give, on a log scale. #}
{% macro duration_of(time) -%}
ln(1 + coalesce(max({{ time }}) - min({{ time }}), 0))
{%- endmacro %}
