with sizes as (
    select count(*) as ratings from {{ steps }}
    group by user_key
)

select
    (select max(points) from {{ steps }}) as highest_step,
    (select max(ratings) from sizes) as longest_profile,
    (select max(user_key) - min(user_key) + 1 from {{ steps }}) as user_span,
    (select bool_and((points - {{ lowest }}) % {{ step }} = 0) from {{ split }}) as is_on_steps
