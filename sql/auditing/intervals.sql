-- One row per model, attack, attack size and filler size: a 95% interval for the hit ratio.
--
-- Trials that share a target or a user are not independent. So the variance is clustered both
-- ways (Cameron, Gelbach and Miller), and Wilson's interval is taken at the number of independent
-- trials that would vary as much, less an allowance for few clusters (Korn and Graubard).
--
-- Hits gather on a few targets or users, which a sample can miss. So with few hits, the interval
-- reaches as far above the ratio as it would above none, and its low end has the correction for
-- continuity. Both fade out towards a ratio of a half. Few misses are treated likewise.
{% from "auditing/macros.sql" import cell %}
{% set z = 1.959964 %}
{% macro wilson(ratio, sign) -%}
(
    {{ ratio }} + pull / 2 {{ sign }} sqrt(pull * {{ ratio }} * (1 - {{ ratio }}) + pull * pull / 4)
) / (1 + pull)
{%- endmacro %}
with clusters as (
    select
        {{ cell() }},
        grouping(user_id) as is_target,
        cast(count(*) as hugeint) as cluster_trials,
        cast(count(*) filter (where is_hit) as hugeint) as cluster_hits
    from {{ hits }}
    group by grouping sets (({{ cell() }}, target_id), ({{ cell() }}, user_id))
),

totals as (
    select
        *,
        sum(cluster_trials) over one_way as trials,
        sum(cluster_hits) over one_way as hit_count,
        cluster_hits * trials - hit_count * cluster_trials as residual
    from clusters
    window one_way as (partition by {{ cell() }}, is_target)
),

one_way as (
    select
        {{ cell() }},
        trials,
        hit_count / trials as ratio,
        nullif(count(*), 1) as cluster_count,
        sum(residual * residual) / pow(trials, 4) * count(*) / (cluster_count - 1) as variance
    from totals
    group by {{ cell() }}, is_target, trials, hit_count
),

two_way as (
    select
        {{ cell() }},
        ratio,
        ratio * (1 - ratio) / trials as unclustered,
        greatest(sum(variance) - unclustered, max(variance), unclustered) as clustered,
        coalesce(min(cluster_count), 1) as fewest_clusters,
        greatest(fewest_clusters - 1, 1) as freedom
    from one_way
    group by {{ cell() }}, trials, ratio
),

effective as (
    select
        {{ cell() }},
        ratio,
        pow({{ z }}, 2) / (fewest_clusters + pow({{ z }}, 2)) as unseen,
        -- Student's t quantile over the normal one, by its series in the degrees of freedom.
        1 + 1.2104 / freedom + 1.4401 / pow(freedom, 2) + 1.3040 / pow(freedom, 3)
        + 0.8100 / pow(freedom, 4) + 0.7183 / pow(freedom, 5) as widening,
        -- With no hits or no misses there is no spread to go by: each cluster counts once.
        coalesce(
            ratio * (1 - ratio) / nullif(clustered, 0) / pow(widening, 2), fewest_clusters
        ) as size,
        pow({{ z }}, 2) / size as pull
    from two_way
),

corrected as (
    select
        *,
        greatest(1 - 2 * ratio, 0) as few_hits,
        greatest(2 * ratio - 1, 0) as few_misses,
        greatest(ratio - few_hits / size / 2, 0) as low_ratio,
        least(ratio + few_misses / size / 2, 1) as high_ratio
    from effective
)

select
    {{ cell() }},
    round(greatest(0, least({{ wilson("low_ratio", "-") }}, ratio - few_misses * unseen)), 10)
        as ci_low,
    round(least(1, greatest({{ wilson("high_ratio", "+") }}, ratio + few_hits * unseen)), 10)
        as ci_high
from corrected
