-- One row per held-out rating that the model has a score for.
{% from "macros/scores.sql" import no_scores %}
{% if scores %}
select scenario, user_key, item_key, score, leaning from {{ scores }}
{% else %}
{{ no_scores() }}
{% endif %}
