-- One row per subset of each set of implied items: each round adds one item of a higher code.
with subsets_0 as (
    select distinct implied, implied & 0 as subset from {{ cores }}
),

members as (
    select subsets_0.implied, items.item_code
    from subsets_0
    cross join {{ items }} as items
    where subsets_0.implied & items.item_code != 0
),

{% for size in range(1, most_added + 1) %}
subsets_{{ size }} as (
    select smaller.implied, smaller.subset | members.item_code as subset
    from subsets_{{ size - 1 }} as smaller
    inner join members on smaller.implied = members.implied
    where smaller.subset < members.item_code
),

{% endfor %}
subsets as (
    {% for size in range(most_added + 1) %}
    select implied, subset from subsets_{{ size }}
    {{ "union all" if not loop.last else "" }}
    {% endfor %}
)

select implied, subset from subsets
