-- One row per crowd and user: the log-odds that the crowd's generator made the profile.
--
-- Both sides are Student's t: with few degrees of freedom, and so heavy tails, for people and for
-- lengths, and with many for the generator's traits.
{% from "defending/detection/evidence.sql" import t_fall %}
{% set PEOPLE, GENERATOR, LENGTH = 5, 30, 4 %}
with compared as (
    select
        models.crowd_key,
        traits.user_key,
        traits.ratings,
        traits.is_choice,
        models.own_between + models.own_within / traits.ratings as own_variance,
        pow(traits.mean - models.centre, 2) / own_variance as distance,
        models.others_between + models.others_within / traits.ratings as others_variance,
        ln(others_variance / own_variance) / 2
        + {{ t_fall("pow(traits.mean - models.others_centre, 2) / others_variance", PEOPLE) }}
            as peak
    from {{ trait_means }} as traits
    inner join {{ trait_models }} as models on traits.trait_key = models.trait_key
),

users as (
    select
        crowd_key,
        user_key,
        ratings,
        count(*) as traits,
        sum(distance) as distance,
        sum(peak) as peak,
        avg(case when is_choice then distance end) as individuality,
        sum(case when is_choice then peak - distance / 2 else 0 end) as choice_evidence
    from compared
    group by crowd_key, user_key, ratings
),

weighed as (
    select
        users.crowd_key,
        users.user_key,
        users.ratings,
        round(users.individuality, 4) as individuality,
        {% for name, widening in [("log_odds", 1), ("wide_log_odds", 4)] %}
        round(
            users.peak + lengths.peak
            - {{ t_fall("users.distance / " ~ widening, GENERATOR, "users.traits") }}
            - {{ t_fall("lengths.distance / " ~ widening, LENGTH) }},
            4
        ) as {{ name }},
        {% endfor %}
        -- The same without the ratings' values, and without the crowd's share of the users.
        round(
            users.choice_evidence + lengths.peak - {{ t_fall("lengths.distance", LENGTH) }}
            - ln(lengths.members / ({{ users }} - lengths.members)),
            4
        ) as choice_evidence
    from users
    inner join {{ length_models }} as lengths
        on users.crowd_key = lengths.crowd_key and users.ratings = lengths.ratings
)

select
    *,
    log_odds > 0 as is_member,
    round(1 / (1 + exp(least(-log_odds, 50))), 6) as chance
from weighed
