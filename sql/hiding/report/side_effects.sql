-- One row: what the hiding did. `frequency_shift` is the change in the items' counts, summed
-- without its sign, as a share of all lines. Failures are counted under every reading. Unless
-- it `counts_every_rule`, the other rules are those that hold a deletable item, since no others can
-- change. If there were too many, they are counted up to `counted_length` items. Lost and new
-- rules are counted as if the emptied baskets were still there.
with changes as (
    select
        count(*) filter (where change = 'failure') as hiding_failures,
        count(*) filter (where change = 'lost') as lost_rules,
        count(*) filter (where change = 'new') as new_rules,
        count(*) filter (where change = 'hidden') as hidden_rules
    from {{ rule_changes }}
),

original as (
    select
        count(*) filter (where is_target) as target_rules,
        count(*) filter (where is_stated and not is_target) as other_rules
    from {{ minable }}
),

altered as (select count(distinct basket_id) as baskets from {{ edits }}),

shifted as (
    select coalesce(sum(abs(count_after - count_before)), 0) as lines from {{ item_shifts }}
)

select
    changes.hiding_failures + {{ unlisted_failures }} as hiding_failures,
    changes.lost_rules,
    changes.new_rules,
    altered.baskets as altered_baskets,
    changes.hidden_rules,
    {{ edits.rows }} as edits,
    shifted.lines / {{ lines.rows }} as frequency_shift,
    original.target_rules,
    original.other_rules,
    {{ baskets }} as baskets,
    {{ emptied }} as emptied_baskets,
    {{ counts_every_rule }} as counts_every_rule,
    cast({{ counted_length }} as integer) as counted_length
from changes
cross join original
cross join altered
cross join shifted
