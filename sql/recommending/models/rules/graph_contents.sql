{% from "macros/tokens.sql" import is_like %}
with liked_itemsets as (
    select size
    from (select size, unnest(items) as token from {{ itemsets }} where size <= 2) as members
    where {{ is_like("token") }}
)

select
    exists(select 1 from {{ edges }} where {{ is_like("token") }}) as has_likes,
    exists(select 1 from {{ edges }} where len(antecedent) > 0) as has_rules,
    exists(select 1 from liked_itemsets) as has_frequent_like,
    exists(select 1 from liked_itemsets where size = 2) as has_frequent_pair
