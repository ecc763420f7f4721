with lists as (
    select distinct scenario, user_key from {{ hidden }}
    where is_like
)

select count(*) as lists from lists
