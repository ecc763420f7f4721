-- One row per item, with the equations for its weights: (gram + diag(penalties)) w = shared.
--
-- The item is a member too, and its row of `gram` is `shared`. Its `scaling`, else one over the
-- diagonal, is 0, which keeps its own weight at 0.
{# sqlfluff cannot parse a lambda that takes the place too. #}
-- noqa: disable=PRS
with gathered as (
    select
        item_number,
        list(counts) as half_rows,
        count(*) as size,
        count(*) filter (where member_number <= item_number) as own_place
    from {{ rows }}
    where item_number % {{ parts }} = {{ part }}
    group by item_number
),

-- A row's length is its place, so the rows need no sorting.
lengths as (
    select *, [len(cells) for cells in half_rows] as lengths from gathered
),

halves as (
    select
        item_number,
        size,
        own_place,
        cast(
            flatten(
                list_select(half_rows, [list_position(lengths, i) for i in range(1, size + 1)])
            ) as double[]
        ) as half
    from lengths
),

sizes as (
    select count(*) as size from {{ rows }}
    where item_number % {{ parts }} = {{ part }}
    group by item_number
),

-- Where in the lower half each cell of a whole matrix is.
layouts as (
    select
        size,
        list_transform(range(1, size + 1), lambda i: list_transform(
            range(1, size + 1), lambda j: greatest(i, j) * (greatest(i, j) - 1) // 2 + least(i, j)
        )) as layout
    from (select distinct size from sizes) as distinct_sizes
),

matrices as (
    select
        halves.item_number,
        halves.own_place,
        list_transform(layouts.layout, lambda places: list_select(halves.half, places)) as gram,
        list_transform(range(1, halves.size + 1), lambda i: halves.half[i * (i + 1) // 2])
            as own_counts
    from halves
    inner join layouts on halves.size = layouts.size
)

select
    item_number,
    gram,
    gram[own_place] as shared,
    [own + {{ penalty }} for own in own_counts] as penalties,
    list_transform(
        own_counts,
        lambda own, i: case when i = own_place then 0 else 1 / (2 * own + {{ penalty }}) end
    ) as scaling
from matrices
