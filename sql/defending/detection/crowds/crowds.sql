-- One row per crowd examined: how sharply it stands apart from the other users, and the verdict.
with sizes as (
    select
        crowd_key,
        count(*) filter (where is_member) as members,
        bool_or(odds.is_tasteless) as is_tasteless,
        case
            when bool_or(odds.is_tasteless) then {{ taste_factor }}
            when 2 * count(*) filter (where is_member and tastes.has_taste) > members
                then 1 / {{ taste_factor }}
            else 1
        end as allowance,
        median(case when is_member then odds.ratings end) as usual_length,
        round(exp(median(case when is_member then profiles.popularity end) / 1e3), 2)
            as usual_raters,
        round(sum(least(chance, 1 - chance)), 3) as expected_errors,
        median(case when is_member then individuality end) as individuality,
        median(case when is_member then choice_evidence end) as choice_evidence
    from {{ odds }} as odds
    inner join {{ profiles }} as profiles on odds.user_key = profiles.user_key
    left join {{ taste_odds }} as tastes on odds.user_key = tastes.user_key
    group by crowd_key
    having count(*) filter (where is_member) > 0
),

sharp_crowds as (
    select crowd_key from sizes where expected_errors <= members * allowance * {{ most_errors }}
),

-- The users whom a generator of twice the spread would take in. Those of a second campaign are no
-- sign that the first fades into the real users.
fringes as (
    select crowd_key, count(*) as fringe
    from {{ odds }}
    where
        wide_log_odds > 0
        and not is_member
        and user_key not in (select user_key from {{ attackers }})
        and user_key not in (
            select user_key from {{ odds }}
            where is_member and crowd_key in (select crowd_key from sharp_crowds)
        )
    group by crowd_key
)

select
    sizes.*,
    coalesce(fringes.fringe, 0) as fringe,
    sharp_crowds.crowd_key is not null
    and sizes.members >= {{ fewest_members }}
    and coalesce(fringes.fringe, 0) <= sizes.members * sizes.allowance * {{ most_fringe }}
    and sizes.individuality >= {{ least_individuality }}
    and (sizes.individuality <= {{ most_individuality }} or sizes.is_tasteless)
    -- A generator draws from the items that real users have. Loners with items of their own are
    -- alike too, in that nobody else has rated them.
    and sizes.usual_raters >= 2
    and sizes.choice_evidence >= {{ least_choice_evidence }} as is_attack
from sizes
left join sharp_crowds on sizes.crowd_key = sharp_crowds.crowd_key
left join fringes on sizes.crowd_key = fringes.crowd_key
