-- One row per user and reason that comes from the labels: the user's own label, or features that
-- together add 1 or more to a flagged user's log-odds of being fake.
with contributions as (
    select
        features.user_key,
        case features.family
            when 'profile' then 'has a profile like those of labelled fakes'
            when 'peers' then 'has co-raters like those of labelled fakes'
            else 'rates what labelled fakes rate'
        end as reason,
        cast(1e6 * features.value * weights.weight as bigint) as contribution
    from {{ features }} as features
    inner join {{ weights }} as weights on features.feature_key = weights.feature_key
    where features.family not in ('intercept', 'group')
)

select user_key, sum(contribution) / 1e6 as weight, reason
from contributions
where
    user_key in (select user_key from {{ scores }} where is_flagged)
    and user_key not in (select user_key from {{ labels }})
group by user_key, reason
having sum(contribution) >= 1e6

union all

select
    user_key,
    1e10 as weight,
    case when is_fake then 'labelled fake' else 'labelled genuine' end as reason
from {{ labels }}
