-- The first id that differs from a secret's only in case, and is in no secret itself.
with named as (
    select cast(unnest(antecedent || consequent) as varchar) as id from {{ secrets }}
),

others as (
    select cast(items.item_id as varchar) as id
    from {{ items }} as items
    anti join named on trim(cast(items.item_id as varchar)) = trim(named.id)
)

select named.id, others.id as twin
from named
inner join others on lower(trim(named.id)) = lower(trim(others.id))
order by named.id, others.id
limit 1
