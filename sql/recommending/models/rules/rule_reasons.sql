-- One row per recommendation and winning rule: the best for the item, then the best against it.
{% from "macros/tokens.sql" import is_like %}
select
    winners.scenario,
    winners.user_key,
    winners.item_key,
    row_number() over (
        partition by winners.scenario, winners.user_key, winners.item_key
        order by {{ is_like("winners.token") }} desc
    ) as position,
    named.label as reason,
    named.antecedent,
    named.consequent,
    named.count,
    named.support,
    named.confidence,
    named.lift,
    named.strength
from {{ winners }} as winners
inner join {{ named_edges }} as named on winners.node = named.node and winners.token = named.token
