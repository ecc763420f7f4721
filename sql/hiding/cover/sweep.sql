-- One row per watched rule, with its price after one more sweep of bargaining.
--
-- In a sweep, prices give each deletion a chance, and chances give each rule expected counts. A
-- sensitive rule raises its price if it would get too few deletions, and lowers it if too many.
-- An innocent rule's price is negative: its worth, times how much one more deletion endangers it.
-- So a rule that is safe, or past saving, costs nothing. `effects` may be a sample.
{% from "hiding/cover/macros.sql" import chance, logistic, scores, total, whole %}
{% from "hiding/macros.sql" import confidence_bar %}
with rules as (select * from {{ standings }}),

{{ scores("rules", effects, itemset_count) }},

chances as (
    select deletion, {{ one_in }} * {{ whole(chance("score", tuning)) }} as chance
    from scores
    where score > 1 - 8 * {{ tuning.temperature }}
),

falls as (
    select effects.itemset, {{ total("chances.chance") }} as fall
    from {{ effects }} as effects
    inner join chances on effects.deletion = chances.deletion
    group by effects.itemset
),

expected as (
    select
        rules.*,
        coalesce(whole.fall, 0) as count_fall,
        {% if guarded.min_lift %}
        case
            when rules.is_sensitive then {{ confidence_bar(
                "(rules.consequent_count - coalesce(right_side.fall, 0))", guarded
            ) }}
            else rules.min_confidence
        end
        {% else %}
        rules.min_confidence
        {% endif %}
        * (rules.antecedent_count - coalesce(left_side.fall, 0)) as confident_count
    from rules
    left join falls as whole on rules.whole_itemset = whole.itemset
    left join falls as left_side on rules.left_itemset = left_side.itemset
    {% if guarded.min_lift %}
    left join falls as right_side on rules.right_itemset = right_side.itemset
    {% endif %}
),

outlooks as (
    select
        *,
        -- The need grows as far as deletions from the rule's sides lower its bar.
        need + greatest(min_count, min_confidence * antecedent_count)
        - greatest(min_count, confident_count) as expected_need,
        least(greatest(expected_need / (count_fall + 0.000001), 1 / 30), 30) as shortage,
        count - count_fall - greatest(min_count - 0.5, confident_count - 0.25) as room,
        0.25 + 0.5 * sqrt(count_fall) as spread,
        {{ logistic("room / spread") }} as survival,
        survival * (1 - survival) / spread as danger
    from expected
),

plan as (select 0.000001 + coalesce({{ total("chance") }}, 0) as to_go from chances),

stakes as (
    select
        5 + coalesce({{ total(whole("1 - survival")) }}, 0) as lost_rules,
        0.000001 + coalesce({{ total(whole("danger * danger * count_fall")) }}, 0) as strain
    from outlooks
    where not is_sensitive
),

-- What one innocent rule is worth, in deletions.
exchange as (
    select
        least(
            {{ tuning.rule_weight }} * ({{ deleted }} + to_go) / lost_rules,
            {{ tuning.most_penalty }} * sqrt(to_go / strain)
        ) / (1 + pow({{ tuning.few_deletions }} / ({{ deleted }} + to_go), 2)) as worth
    from stakes
    cross join plan
)

select
    outlooks.* exclude (
        count_fall, confident_count, expected_need, shortage, room, spread, survival, danger
    ) replace (
        case
            when not is_sensitive then (price - danger * worth) / 2
            when expected_need <= 0 then 0
            -- The sum lifts a starved rule, which is slow to multiply its way up.
            else least(greatest(price, 0.0001), 1000)
                * pow(shortage, 2.3 * {{ tuning.temperature }})
                + 0.1 * greatest(0, 1 - 4 / shortage)
        end as price,
        if(confident_count > min_count - 0.25, min_confidence, 0) as slope,
        greatest(need, cast(floor(expected_need) as bigint)) as planned_need
    )
from outlooks
cross join exchange
