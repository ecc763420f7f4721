-- One row per edge of the Frequent Itemset Graph: from an itemset, to one with a token more.
--
-- Edges from the root, the empty itemset, stand outside the cap on the number of rules. A cap per
-- antecedent goes with a low support, so there an edge's strength is its confidence, shrunk.
{% from "macros/exact.sql" import at_least %}
{% from "recommending/models/rules/macros.sql" import in_trillionths, strength %}
{% set added = shrinkage if per_antecedent else 0 %}
with rules as (
    select
        scenario,
        antecedent_key as node,
        antecedent,
        consequent[1] as token,
        count,
        count / baskets as support,
        count / antecedent_count as confidence,
        count * baskets / (antecedent_count * consequent_count) as lift,
        {{ strength("count", "antecedent_count", "consequent_count", "baskets", added) }}
            as strength
    from {{ rules }}
),

-- No itemset has a negative key.
roots as (
    select
        scenario,
        -1 - scenario as node,
        [] as antecedent,
        item_id as token,
        count,
        count / baskets as support,
        count / baskets as confidence,
        1 as lift,
        count / baskets as strength
    from {{ items }}
    where {{ at_least("count", "baskets", min_confidence) }} and {{ min_lift }} <= 1
),

{% if top_rules %}
crowded as (select scenario from rules group by scenario having count(*) > {{ top_rules }}),

past_the_cap as (
    select rules.node, rules.token
    from rules
    semi join crowded on rules.scenario = crowded.scenario
    qualify
        row_number() over (
            partition by rules.scenario
            order by rules.lift desc, rules.count desc, rules.antecedent asc, rules.token asc
        ) > {{ top_rules }}
),
{% endif %}

offered as (
    select rules.* from rules
    {% if top_rules %}
    anti join past_the_cap on rules.node = past_the_cap.node and rules.token = past_the_cap.token
    {% endif %}
    union all
    select * from roots
)

select *
from offered
{% if per_antecedent %}
qualify
    row_number() over (
        partition by node order by {{ in_trillionths("strength") }} desc, token asc
    ) <= {{ per_antecedent }}
{% endif %}
