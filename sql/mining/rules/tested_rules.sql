-- One row per rule, with its p-values. Fisher's is adjusted for the rules of its group.
with ranked as (
    select
        rules.*,
        p_values.chi_square_p,
        p_values.fisher_p,
        count(*) over (partition by rules.scenario) as tests,
        row_number() over (partition by rules.scenario order by p_values.fisher_p) as position
    from {{ rules }} as rules
    inner join {{ p_values }} as p_values
        on
            rules.count = p_values.count
            and rules.antecedent_count = p_values.antecedent_count
            and rules.consequent_count = p_values.consequent_count
            and rules.baskets = p_values.baskets
),

adjusted as (
    select
        * exclude (tests, position),
        least(
            1,
            {% if correction == "holm" %}
            max(fisher_p * (tests - position + 1)) over (partition by scenario order by position)
            {% elif correction == "fdr" %}
            min(fisher_p * tests / position) over (partition by scenario order by position desc)
            {% elif correction == "bonferroni" %}
            fisher_p * tests
            {% else %}
            fisher_p
            {% endif %}
        ) as adjusted_p
    from ranked
)

select * from adjusted
where adjusted_p <= {{ max_p_value }}
