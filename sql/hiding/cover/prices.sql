-- One row per watched rule, with its price after a few sweeps of bargaining.
--
-- In a sweep, prices give each deletion a chance, and chances give each rule expected counts. A
-- sensitive rule raises its price if it would get too few deletions, and lowers it if too many.
-- An innocent rule has a negative price: the slope of its chance to survive, times its worth. So
-- one that is safe, or past saving, costs nothing.
{% from "hiding/cover/macros.sql" import chance, logistic, scores, total, whole %}
with recursive sweeps as (
    select 0 as sweep, * from {{ standings }}
    union all
    (
        with rules as (
            select * from sweeps
            where sweep < {{ sweep_count }}
        ),

        {{ scores("rules", effects) }},

        chances as (
            select deletion, {{ whole(chance("score", tuning)) }} as chance from scores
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
                rules.min_confidence * (rules.antecedent_count - coalesce(left_side.fall, 0))
                    as confident_count
            from rules
            left join falls as whole on rules.whole_itemset = whole.itemset
            left join falls as left_side on rules.left_itemset = left_side.itemset
        ),

        outlooks as (
            select
                *,
                -- The need grows as far as deletions from the left side lower the bar.
                need
                + greatest(min_count, min_confidence * antecedent_count)
                - greatest(min_count, confident_count) as expected_need,
                0.25 + 0.5 * sqrt(count_fall) as spread,
                {{ logistic(
                    "(count - count_fall - greatest(min_count - 0.5, confident_count - 0.25))"
                    ~ " / spread"
                ) }} as survival
            from expected
        ),

        worth as (
            -- One in a hundred fewer lost rules is worth `rule_weight` in a hundred more deletions.
            select
                {{ tuning.rule_weight }}
                * ({{ deleted }} + (select coalesce({{ total("chance") }}, 0) from chances))
                / (5 + coalesce({{ total(whole("1 - survival")) }}, 0)) as deletions_per_rule
            from outlooks
            where not is_sensitive
        )

        select
            sweep + 1 as sweep,
            rule,
            is_sensitive,
            whole_itemset,
            left_itemset,
            right_itemset,
            case
                when not is_sensitive
                    then (price - deletions_per_rule * survival * (1 - survival) / spread) / 2
                when expected_need <= 0 then 0
                else greatest(price, 0.0001) * pow(
                    least(greatest(expected_need / (count_fall + 0.000001), 0.01), 100),
                    2 * {{ tuning.temperature }}
                )
            end as price,
            case when confident_count > min_count - 0.25 then min_confidence else 0 end as slope,
            count,
            antecedent_count,
            consequent_count,
            need,
            min_count,
            min_confidence
        from outlooks
        cross join worth
    )
)

select * exclude (sweep) from sweeps
where sweep = {{ sweep_count }}
