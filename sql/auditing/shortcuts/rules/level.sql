-- One row per scenario and frequent itemset of the next size, with the fakes who hold it.
{% from "macros/bits.sql" import toggled %}
with counted as (
    select
        earlier.scenario,
        nodes.node,
        {{ toggled("earlier.itemset_key", "later.last_code") }} as itemset_key,
        later.last_code,
        nodes.real_count + bit_count(earlier.fake_users & later.fake_users) as count,
        earlier.baskets,
        earlier.min_count,
        earlier.fake_users & later.fake_users as fake_users
    from {{ nodes }} as nodes
    inner join {{ level }} as earlier on nodes.parent = earlier.node
    inner join {{ level }} as later
        on nodes.sibling = later.node and earlier.scenario = later.scenario
)

select * from counted where count >= min_count
