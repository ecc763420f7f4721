-- One row per user of a crowd that has no taste, among those whom no other test has flagged.
--
-- Real users grow more common with the leaning, so those who lean a little outnumber those who lean
-- no more than chance. A short profile cannot show a taste, so each least length is tried.
with others as (
    select *, leaning <= {{ most_leaning }} as is_tasteless
    from {{ tastes }}
    where
        user_key not in (select user_key from {{ known }})
        and usual_leaning >= {{ least_usual_leaning }}
),

bands as (
    select
        length_band,
        count(*) filter (where is_tasteless) as members,
        count(*) filter (where not is_tasteless and leaning <= 2 * {{ most_leaning }}) as fringe
    from others
    group by length_band
),

cuts as (
    select
        length_band,
        sum(members) over (order by length_band desc) as members,
        sum(fringe) over (order by length_band desc) as fringe
    from bands
),

judged as (
    select
        *,
        bool_or(members >= {{ fewest_members }} and fringe <= members * {{ most_fringe }}) over ()
            as has_island
    from cuts
),

best_cut as (
    select * from judged
    where has_island
    order by members - fringe desc, length_band desc
    limit 1
)

select
    others.user_key,
    round(best_cut.members / (best_cut.members + best_cut.fringe), 6) as confidence
from others
inner join best_cut on others.length_band >= best_cut.length_band
where others.is_tasteless
