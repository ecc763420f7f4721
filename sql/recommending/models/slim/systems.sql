-- One row per item, with the equations for its weights: (gram + diag(penalties)) w = shared.
with matrices as (
    select
        item_number,
        list(cast(counts[:-2] as double[]) order by neighbor_number) as gram,
        list(cast(counts[-1] as double) order by neighbor_number) as shared
    from {{ rows }}
    where item_number % {{ parts }} = {{ part }}
    group by item_number
),

diagonals as (
    select *, list_transform(gram, lambda cells, i: cells[i]) as own_counts from matrices
)

select
    item_number,
    gram,
    shared,
    [own + {{ penalty }} for own in own_counts] as penalties,
    [2 * own + {{ penalty }} for own in own_counts] as diagonal
from diagonals
