-- One row per basket whose pairs are listed. An entry is an item's rank above its bucket.
--
-- So a pair costs one comparison and one remainder. The commonest item has the first place.
{% set exact = buckets.count - buckets.shared %}
{% set place = "(" ~ (items.rows - 1) ~ " - rank)" %}
{% set turn = "(" ~ (items.rows - 1 + -exact % buckets.shared) ~ " - rank)" %}
select
    [
        cast(
            rank * {{ buckets.count }}
            + least({{ place }}, {{ exact }} + {{ turn }} % {{ buckets.shared }}) as uinteger
        )
        for rank in ranks
    ] as entries
from {{ basket_ranks }}
where len(ranks) <= {{ longest_listed }}
