-- One row per profile and item that the user's own recommender scored.
{% from "macros/scores.sql" import best_first, no_scores, same_pair %}
{# Enough to keep real differences, and few enough to tie sums that were added in another order.
   They count from the first digit, since the scores may be of any size. #}
{% set DIGITS = 12 %}
{% if returned %}
with scores as (
    select
        scenario,
        user_key,
        item_key,
        case
            when score = 0 then 0
            else round(score, {{ DIGITS }} - cast(ceil(log10(abs(score))) as integer))
        end as score
    from {{ returned }}
    where isfinite(score)
)

select scores.*, cast(null as double) as leaning
from scores
{% if wanted %}
semi join {{ wanted }} as wanted on {{ same_pair("scores", "wanted") }}
{% endif %}
{% if top %}
qualify row_number() over (partition by user_key order by {{ best_first() }}) <= {{ top }}
{% endif %}
{% else %}
{{ no_scores() }}
{% endif %}
