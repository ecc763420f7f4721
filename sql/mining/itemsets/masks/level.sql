-- One row per candidate that is frequent. Any of the `implied` items may be added to it.
--
-- An item that every basket of the parent holds changes no count. It becomes implied for its
-- siblings, and is never searched again. Among implied siblings, each takes those of lower
-- code, so that every itemset is written exactly once.
with counts as (
    select itemset_key, cast(sum(weight) as bigint) as count
    from {{ projections }}
    group by itemset_key
    having sum(weight) >= {{ min_count }}
),

frequent as (
    select candidates.*, counts.count, counts.count < candidates.parent_count as is_open
    from {{ candidates }} as candidates
    inner join counts on candidates.itemset_key = counts.itemset_key
),

families as (
    select
        parent_key,
        bit_or(case when is_open then item_bit else 0 end) as open_bits,
        bit_or(case when is_open then 0 else item_code end) as implied
    from frequent
    group by parent_key
)

select
    frequent.itemset_key,
    frequent.parent_key,
    frequent.item_code,
    frequent.item_bit,
    frequent.count,
    frequent.is_open,
    families.open_bits & frequent.later_bits as later_bits,
    frequent.implied | (
        families.implied & case when frequent.is_open then -1 else frequent.item_code - 1 end
    ) as implied
from frequent
inner join families on frequent.parent_key = families.parent_key
