-- How many heads the needed pairs have, and the most partners that they have in one scenario.
with scenarios as (
    select count(distinct head_rank) as heads, count(distinct item_rank) as partners
    from {{ pairs }}
    group by scenario
)

select sum(heads) as heads, max(partners) as partners from scenarios
