-- One row per model, with its NMAE on the ratings that every model covers (shared), and on its own
-- surest calls, as many as the model of least coverage makes (surest).
with totals as (
    select model, count(*) as ratings, count(score) as covered
    from {{ predictions }}
    group by model
),

covered_by_all as (
    select user_id, item_id
    from {{ predictions }}
    group by user_id, item_id
    having count(score) = count(*)
),

shared as (
    select calls.model, count(*) as covered, count(*) filter (where calls.is_wrong) as wrong
    from {{ predictions }} as calls
    inner join covered_by_all
        on calls.user_id = covered_by_all.user_id and calls.item_id = covered_by_all.item_id
    group by calls.model
),

sureness_levels as (
    select
        model,
        count(*) as calls,
        count(*) filter (where is_wrong) as wrong,
        sum(count(*)) over (partition by model order by abs(leaning) desc) as calls_so_far
    from {{ predictions }}
    where score is not null
    group by model, abs(leaning)
),

quota as (
    select min(covered) as calls from totals
),

-- Where the quota ends among equally sure calls, they all count in part.
surest as (
    select
        levels.model,
        sum(levels.wrong)
        - max(levels.wrong * greatest(0, levels.calls_so_far - quota.calls) / levels.calls) as wrong
    from sureness_levels as levels
    cross join quota
    where levels.calls_so_far - levels.calls < quota.calls
    group by levels.model
)

select
    totals.model,
    shared.wrong / shared.covered as shared_nmae,
    coalesce(shared.covered, 0) / totals.ratings as shared_coverage,
    surest.wrong / quota.calls as surest_nmae,
    quota.calls / totals.ratings as surest_coverage
from totals
cross join quota
left join shared on totals.model = shared.model
left join surest on totals.model = surest.model
order by totals.model
