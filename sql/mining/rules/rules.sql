-- One row per rule: baskets that hold the antecedent tend to hold the consequent.
{% from "macros/groups.sql" import group_column, join_groups %}
{% from "macros/measures.sql" import chi_square, confidence, excess, lift, ratio_or %}
{% set infinity = "cast('inf' as double)" %}
{% set only_left = "(antecedent_count - count)" %}
{% set only_right = "(consequent_count - count)" %}
{% set neither = "(baskets - antecedent_count - consequent_count + count)" %}
{% set either = "(antecedent_count + consequent_count - count)" %}
select
    {{ group_column(groups) }}
    antecedent,
    consequent,
    count,
    count / baskets as support,
    {{ confidence() }} as confidence,
    {{ lift() }} as lift,
    antecedent_count,
    consequent_count,
    {{ excess() }} / (baskets * baskets) as leverage,
    {{ ratio_or(
        "antecedent_count * (baskets - consequent_count)", "baskets * " ~ only_left, infinity
    ) }} as conviction,
    {{ ratio_or(
        excess(),
        "greatest(count * (baskets - antecedent_count), antecedent_count * " ~ only_right ~ ")",
        0
    ) }} as zhang,
    count / {{ either }} as jaccard,
    count / sqrt(antecedent_count * consequent_count) as cosine,
    (count / antecedent_count + count / consequent_count) / 2 as kulczynski,
    {{ ratio_or(excess(), "antecedent_count * (baskets - consequent_count)", 0) }} as certainty,
    abs(antecedent_count - consequent_count) / {{ either }} as imbalance_ratio,
    {{ ratio_or(
        "count * " ~ neither,
        only_left ~ " * " ~ only_right,
        "case when " ~ neither ~ " > 0 then " ~ infinity ~ " end"
    ) }} as odds_ratio,
    {% if has_p_values %}
    chi_square_p,
    fisher_p,
    adjusted_p,
    {% endif %}
    {{ chi_square() }} as chi_square
from {{ rules }} as rules
{{ join_groups(groups, "rules") }}
