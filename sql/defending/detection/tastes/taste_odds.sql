-- One row per user: the log-odds that a program with no taste picked the items, and not a person.
--
-- The sum of the items' places is Student's t on both sides. A person's has the spread that is
-- usual for the length, and heavy tails.
{% from "defending/detection/evidence.sql" import t_fall %}
with peaks as (
    select
        tastes.user_key,
        leaning,
        usual_leaning,
        exp(profiles.popularity / 1e3) / {{ profiles.rows }} as usual_reach,
        {{ directions }} * leaning as distance,
        {{ directions }} * ln(usual_leaning) / 2 + {{ peak_gap }}
        + {{ t_fall("distance / usual_leaning", people_freedom, directions) }} as peak
    from {{ tastes }} as tastes
    inner join {{ profiles }} as profiles on tastes.user_key = profiles.user_key
)

select
    user_key,
    leaning <= {{ most_leaning }}
    and usual_leaning >= {{ least_usual_leaning }}
    and usual_reach <= {{ most_reach }} as is_tasteless,
    leaning > {{ least_usual_leaning }} as has_taste,
    round(peak - {{ t_fall("distance", generator_freedom, directions) }}, 4) as log_odds,
    round(peak - {{ t_fall("distance / 2", generator_freedom, directions) }}, 4) as wide_log_odds
from peaks
