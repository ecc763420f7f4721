-- One row per distinct two-by-two table among the rules, with its p-values.
--
-- Fisher's is the hypergeometric tail, summed until its terms are too small to matter.
-- DuckDB has no erfc, which the chi-square test needs: this is the trapezoid rule on its
-- integral, with the pole's correction (Chiarella and Reichel), and a Taylor series near 0.
{% from "macros/measures.sql" import chi_square %}
{% macro log_choose(whole, part) -%}
(lgamma({{ whole }} + 1) - lgamma({{ part }} + 1) - lgamma({{ whole }} - ({{ part }}) + 1))
{%- endmacro %}
with tables as (
    select distinct count, antecedent_count, consequent_count, baskets from {{ rules }}
),

spreads as (
    select
        *,
        sqrt({{ chi_square() }} / 2) as z,
        antecedent_count * consequent_count // baskets as expected,
        40 + cast(9 * sqrt(
            expected * (1 - antecedent_count / baskets) * (1 - consequent_count / baskets)
        ) as bigint) as reach,
        {{ log_choose("baskets", "antecedent_count") }} as log_draws
    from tables
)

select
    count,
    antecedent_count,
    consequent_count,
    baskets,
    case
        when z < 0.01 then 1 - 2 / sqrt(pi()) * (z - pow(z, 3) / 3 + pow(z, 5) / 10)
        else
            z / pi() * exp(-z * z) * (
                1 / (2 * z * z)
                {% for term in range(1, 14) %}
                + exp(-{{ term * term }} / 4) / (z * z + {{ term * term }} / 4)
                {% endfor %}
            )
            - case when z < 2 * pi() then 2 / (exp(4 * pi() * z) - 1) else 0 end
    end as chi_square_p,
    least(1, list_sum([
        exp(
            {{ log_choose("consequent_count", "shared") }}
            + {{ log_choose("baskets - consequent_count", "antecedent_count - shared") }}
            - log_draws
        )
        for shared in generate_series(
            greatest(count, expected - reach),
            least(antecedent_count, consequent_count, greatest(count, expected) + reach)
        )
    ])) as fisher_p
from spreads
