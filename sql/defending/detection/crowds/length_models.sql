-- One row per crowd and length of profile: how far it is from the generator's usual length, and the
-- log-odds that a user of that length would be a member if it were the usual one.
with lengths as (
    select user_key, ratings from {{ trait_means }} where trait_key = 1
),

length_counts as (
    select
        ratings,
        count(*) as users,
        min(ratings) over () as shortest,
        max(ratings) over () as longest
    from lengths
    group by ratings
),

members as (
    select crowds.crowd_key, lengths.ratings
    from {{ crowds }} as crowds
    inner join lengths on crowds.user_key = lengths.user_key
    where crowds.is_member
),

member_counts as (
    select crowd_key, ratings, count(*) as users from members group by crowd_key, ratings
),

generators as (
    select
        crowd_key,
        count(*) as members,
        median(ln(ratings)) as centre,
        -- At the least spread, all of the chance lies on one whole number.
        greatest(1.4826 * mad(ln(ratings)), 1 / sqrt(2 * pi()) / median(ratings)) as spread
    from members
    group by crowd_key
),

-- Real lengths are smooth, so the other users within a factor of 1.5 (0.406 in logs) of a length
-- say how many to expect at it.
neighbourhoods as (
    select
        generators.*,
        counts.ratings,
        sum(counts.users - coalesce(own.users, 0)) over (
            partition by generators.crowd_key
            order by cast(1000 * ln(counts.ratings) as integer)
            range between 406 preceding and 406 following
        ) as others,
        least(3 * counts.ratings // 2, counts.longest)
        - greatest((2 * counts.ratings + 2) // 3, counts.shortest) + 1 as width
    from generators
    cross join length_counts as counts
    left join member_counts as own
        on generators.crowd_key = own.crowd_key and counts.ratings = own.ratings
)

select
    crowd_key,
    ratings,
    members,
    spread,
    pow((ln(ratings) - centre) / spread, 2) as distance,
    ln(members / (sqrt(2 * pi()) * spread * ratings)) - ln((others + 1) / width) as peak
from neighbourhoods
