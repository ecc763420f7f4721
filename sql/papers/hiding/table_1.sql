-- One row per basket and item in it, in the paper's Table 1.
with baskets as (
    select unnest({{ baskets }}) as letters, generate_subscripts({{ baskets }}, 1) as number
)

select 'T' || number as basket_id, unnest(string_split(letters, '')) as item_id from baskets
