-- One row per watched rule, with its price after one more step of dual ascent.
--
-- In a sweep, prices give each deletion a chance, and chances give each rule expected counts. A
-- sensitive rule raises its price if it would get too few deletions, and lowers it if too many. An
-- innocent rule's price is negative: its worth, times its marginal loss, the chance that one more
-- deletion loses it. So a rule that is safe, or past saving, costs nothing. `effects` may be a
-- sample.
{% from "hiding/cover/macros.sql" import chance, logistic, scores, total, whole %}
{% from "hiding/macros.sql" import confidence_bar %}
{# A deletion that scores this many temperatures below its cost has a chance under 0.04%. #}
{% set NEGLIGIBLE_TEMPERATURES = 8 %}
{# Keeps a divisor above 0. #}
{% set EPSILON = 0.000001 %}
{# A rule's need counts as at most this many times its expected deletions, or that small a part of
   them, so that one sweep cannot throw a price far off. #}
{% set MOST_SHORTAGE = 30 %}
{# Continuity corrections: a whole count fails a least count from a half below it, and a least
   confidence, which need not fall on a whole count, from about a quarter below. #}
{% set COUNT_CORRECTION = 0.5 %}
{% set CONFIDENCE_CORRECTION = 0.25 %}
{# The scale of the logistic curve that stands in for the distribution of a count's fall. A Poisson
   fall's deviation is its square root, and a logistic scale is about half a deviation. #}
{% set SCALE_PER_DEVIATION = 0.5 %}
{% set LEAST_SCALE = 0.25 %}
{# Added to the rules expected to be lost, or a lone one would be worth any number of deletions. #}
{% set PRIOR_LOST_RULES = 5 %}
{# An innocent rule's price moves this part of the way to its aim, or it would swing to and fro. #}
{% set DAMPING = 0.5 %}
{# A price must be above 0 to grow by multiplying, and bounded for its sums to stay exact. #}
{% set LEAST_PRICE = 0.0001 %}
{% set MOST_PRICE = 1000 %}
{# The logarithm of a price moves by this many temperatures for each unit of that of its shortage.
   One would close the gap if the rule alone paid its deletions; most share them, so it is more. #}
{% set STEP_TEMPERATURES = 2.3 %}
{# A rule that is short by more than this factor is slow to multiply its way up, so its price also
   gains up to this part of a deletion's cost. #}
{% set STARVED_SHORTAGE = 4 %}
{% set STARVED_RAISE = 0.1 %}
with rules as (select * from {{ standings }}),

{{ scores("rules", effects, itemset_count) }},

chances as (
    select deletion, {{ one_in }} * {{ whole(chance("score", tuning)) }} as chance
    from scores
    where score > 1 - {{ NEGLIGIBLE_TEMPERATURES }} * {{ tuning.temperature }}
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
        least(
            greatest(expected_need / (count_fall + {{ EPSILON }}), 1 / {{ MOST_SHORTAGE }}),
            {{ MOST_SHORTAGE }}
        ) as shortage,
        count - count_fall - greatest(
            min_count - {{ COUNT_CORRECTION }}, confident_count - {{ CONFIDENCE_CORRECTION }}
        ) as slack,
        {{ LEAST_SCALE }} + {{ SCALE_PER_DEVIATION }} * sqrt(count_fall) as scale,
        {{ logistic("slack / scale") }} as survival,
        survival * (1 - survival) / scale as marginal_loss
    from expected
),

plan as (
    select {{ EPSILON }} + coalesce({{ total("chance") }}, 0) as deletions_left from chances
),

stakes as (
    select
        {{ PRIOR_LOST_RULES }} + coalesce({{ total(whole("1 - survival")) }}, 0) as lost_rules,
        {{ EPSILON }}
        + coalesce({{ total(whole("marginal_loss * marginal_loss * count_fall")) }}, 0)
            as squared_losses
    from outlooks
    where not is_sensitive
),

-- What one innocent rule is worth, in deletions.
exchange as (
    select
        least(
            {{ tuning.rule_weight }} * ({{ deleted }} + deletions_left) / lost_rules,
            {{ tuning.most_penalty }} * sqrt(deletions_left / squared_losses)
        ) / (1 + pow({{ tuning.few_deletions }} / ({{ deleted }} + deletions_left), 2))
            as worth
    from stakes
    cross join plan
)

select
    outlooks.* exclude (
        count_fall, confident_count, expected_need, shortage, slack, scale, survival, marginal_loss
    ) replace (
        case
            when not is_sensitive
                then (1 - {{ DAMPING }}) * price - {{ DAMPING }} * (marginal_loss * worth)
            when expected_need <= 0 then 0
            else least(greatest(price, {{ LEAST_PRICE }}), {{ MOST_PRICE }})
                * pow(shortage, {{ STEP_TEMPERATURES }} * {{ tuning.temperature }})
                + {{ STARVED_RAISE }} * greatest(0, 1 - {{ STARVED_SHORTAGE }} / shortage)
        end as price,
        if(confident_count > min_count - {{ CONFIDENCE_CORRECTION }}, min_confidence, 0)
            as slope,
        greatest(need, cast(floor(expected_need) as bigint)) as planned_need
    )
from outlooks
cross join exchange
