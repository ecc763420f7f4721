-- One row per recommendation and weight that adds to its score, the most first.
select
    terms.scenario,
    terms.user_key,
    terms.item_key,
    row_number() over (
        partition by terms.scenario, terms.user_key, terms.item_key
        order by terms.weight desc, terms.neighbor_key asc
    ) as position,
    coalesce('goes with ' || items.label, 'a best-seller') as reason,
    items.item_id as held_id,
    terms.weight
from {{ terms }} as terms
left join {{ items }} as items on terms.neighbor_key = items.item_key
