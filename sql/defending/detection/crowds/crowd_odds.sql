-- One row per crowd and user: the log-odds that the crowd's generator made the profile.
--
-- Both sides are Student's t: with few degrees of freedom, and so heavy tails, for people and for
-- lengths, and with many for the generator's traits.
{% from "defending/detection/evidence.sql" import t_fall %}
{% set PEOPLE, LENGTH = 5, 4 %}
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
        sum(case when is_choice then peak - distance / 2 else 0 end) as choice_odds
    from compared
    group by crowd_key, user_key, ratings
),

-- A crowd that has no taste, where people would, is told from them by that too.
tasteless_crowds as (
    select crowds.crowd_key
    from {{ crowds }} as crowds
    inner join {{ taste_odds }} as tastes on crowds.user_key = tastes.user_key
    where crowds.is_member
    group by crowds.crowd_key
    having 2 * count(*) filter (where tastes.is_tasteless) > count(*)
),

fitted as (
    select
        users.*,
        tasteless_crowds.crowd_key is not null as is_tasteless,
        lengths.distance as length_distance,
        lengths.peak as length_peak,
        ln(lengths.members / ({{ users }} - lengths.members)) as prior_odds,
        case
            when tasteless_crowds.crowd_key is not null and lengths.spread >= {{ peoples_spread }}
                then prior_odds
            else lengths.peak - {{ t_fall("lengths.distance", LENGTH) }}
        end as length_odds,
        users.peak - {{ t_fall("users.distance", generator_freedom, "users.traits") }}
            as trait_odds,
        coalesce(tastes.log_odds, 0) as taste_odds,
        coalesce(tastes.wide_log_odds, 0) as wide_taste_odds
    from users
    inner join {{ length_models }} as lengths
        on users.crowd_key = lengths.crowd_key and users.ratings = lengths.ratings
    left join tasteless_crowds on users.crowd_key = tasteless_crowds.crowd_key
    left join {{ taste_odds }} as tastes on users.user_key = tastes.user_key
),

weighed as (
    select
        crowd_key,
        user_key,
        ratings,
        is_tasteless,
        round(individuality, 4) as individuality,
        round(length_odds + case
            when is_tasteless then greatest(trait_odds, -{{ most_doubt }}) + taste_odds
            else trait_odds
        end, 4) as log_odds,
        -- The same for a looser generator, in what sets this one apart.
        round(case
            when is_tasteless
                then length_odds + greatest(trait_odds, -{{ most_doubt }}) + wide_taste_odds
            else
                length_peak - {{ t_fall("length_distance / 4", LENGTH) }}
                + peak - {{ t_fall("distance / 4", generator_freedom, "traits") }}
        end, 4) as wide_log_odds,
        -- The same without the ratings' values, and without the crowd's share of the users.
        round(
            choice_odds + length_odds + case when is_tasteless then taste_odds else 0 end
            - prior_odds,
            4
        ) as choice_evidence
    from fitted
)

select
    *,
    log_odds > 0 as is_member,
    round(1 / (1 + exp(least(-log_odds, 50))), 6) as chance
from weighed
