-- One row per edit that hides one rule x => y, in the shortest baskets that suit.
--
-- DCDS deletes y where both items are. DCIS inserts x where neither is, and leaves the rule alone
-- if there are too few such baskets.
{% from "macros/ids.sql" import id_order %}
{% from "hiding/macros.sql" import bar %}
with suitable as (
    select
        lines.basket_id,
        row_number() over (order by count(*), {{ id_order("lines.basket_id") }}) as place
    from {{ lines }} as lines
    cross join {{ pair }} as pair
    group by lines.basket_id
    having count(*) filter (where lines.item_id in (pair.left_id, pair.right_id))
        = {{ 0 if inserts else 2 }}
),

enough as (
    select min(suitable.place) as place
    from suitable
    cross join {{ pair }} as pair
    {% if inserts %}
    where pair.count
        < {{ bar("(pair.antecedent_count + suitable.place)", "pair.consequent_count", thresholds) }}
    {% else %}
    where pair.count - suitable.place
        < {{ bar("pair.antecedent_count", "(pair.consequent_count - suitable.place)", thresholds) }}
    {% endif %}
)

select
    suitable.basket_id,
    {{ "pair.left_id" if inserts else "pair.right_id" }} as item_id,
    {{ "'insert'" if inserts else "'delete'" }} as action
from suitable
inner join enough on suitable.place <= enough.place
cross join {{ pair }} as pair
