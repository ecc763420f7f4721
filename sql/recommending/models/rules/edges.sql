-- One row per edge of the Frequent Itemset Graph: from an itemset, to one with a token more.
--
-- Edges from the root, the empty itemset, stand outside the cap on the number of rules. A cap per
-- antecedent goes with a low support, so there an edge's strength is its confidence, shrunk.
{% from "macros/exact.sql" import at_least %}
{% from "recommending/models/rules/macros.sql" import in_trillionths, strength %}
{% set added = shrinkage if per_antecedent else 0 %}
with antecedents as (
    select scenario, antecedent from {{ rules }}
    union
    select scenario, [] as antecedent from {{ items }}
),

-- Numbers sort far more quickly than lists, and these are in the same order.
nodes as (
    select *, cast(row_number() over (order by scenario, antecedent) as integer) as node
    from antecedents
),

rules as (
    select
        rules.scenario,
        nodes.node,
        consequent[1] as token,
        count,
        count / baskets as support,
        count / antecedent_count as confidence,
        count * baskets / (antecedent_count * consequent_count) as lift,
        {{ strength("count", "antecedent_count", "consequent_count", "baskets", added) }}
            as strength
    from {{ rules }} as rules
    inner join nodes on rules.scenario = nodes.scenario and rules.antecedent = nodes.antecedent
),

roots as (
    select
        items.scenario,
        nodes.node,
        item_id as token,
        count,
        count / baskets as support,
        count / baskets as confidence,
        1 as lift,
        count / baskets as strength
    from {{ items }} as items
    inner join nodes on items.scenario = nodes.scenario and len(nodes.antecedent) = 0
    where {{ at_least("count", "baskets", min_confidence) }} and {{ min_lift }} <= 1
),

by_lift as (
    select * from rules
    {% if top_rules %}
    qualify
        row_number() over (
            partition by scenario order by lift desc, count desc, node asc, token asc
        ) <= {{ top_rules }}
    {% endif %}
),

offered as (
    select * from by_lift
    union all
    select * from roots
),

edges as (
    select *
    from offered
    {% if per_antecedent %}
    qualify
        row_number() over (
            partition by node order by {{ in_trillionths("strength") }} desc, token asc
        ) <= {{ per_antecedent }}
    {% endif %}
)

select edges.*, nodes.antecedent
from edges
inner join nodes on edges.node = nodes.node
