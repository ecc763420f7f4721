-- One row per arrow of the graph: the shortest rules, and among those the ones of highest lift.
--
-- A rule and its reverse have the same lift, so the more confident one stands for both.
with strongest as (
    select antecedent, consequent, lift, confidence, len(antecedent) + len(consequent) as size
    from {{ rules }}
    order by size asc, lift desc, confidence desc, antecedent asc, consequent asc
    limit 2 * {{ most_rows }}
)

select antecedent, consequent, lift
from strongest
qualify row_number() over (
    partition by least(antecedent, consequent), greatest(antecedent, consequent)
    order by confidence desc, lift desc, antecedent asc
) = 1
order by size asc, lift desc, antecedent asc, consequent asc
limit {{ most_rows }}
