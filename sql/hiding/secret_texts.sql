select
    kind,
    cast(consequent as varchar[]) as consequent,
    cast(antecedent as varchar[]) as antecedent
from {{ secrets }}
order by secret_key
