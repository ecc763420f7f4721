-- One row per measure and ordered pair of models: the model's figure less the rival's, with the 95%
-- interval of that, paired by user. NMAE is on the ratings that every model covers.
{% from "macros/scores.sql" import exact_sum %}
{% from "recommending/evaluation/macros.sql" import margin %}
with users as (
    {% if lists %}
    select 'ndcg' as measure, model, user_id, {{ exact_sum("ndcg") }} as total, count(*) as cases
    from {{ lists }}
    group by model, user_id
    {% endif %}
    {% if lists and predictions %}
    union all
    {% endif %}
    {% if predictions %}
    select
        'nmae' as measure,
        model,
        user_id,
        cast(count(*) filter (where is_wrong) as double) as total,
        count(*) as cases
    from (
        select model, user_id, is_wrong
        from {{ predictions }}
        qualify
            count(score) over (partition by user_id, item_id)
            = count(*) over (partition by user_id, item_id)
    ) as shared
    group by model, user_id
    {% endif %}
),

gaps as (
    select own.measure, own.model, rival.model as rival, own.total - rival.total as gap, own.cases
    from users as own
    inner join users as rival
        on own.measure = rival.measure and own.user_id = rival.user_id and own.model != rival.model
),

means as (
    select measure, model, rival, {{ exact_sum("gap") }} / sum(cases) as difference
    from gaps
    group by measure, model, rival
),

margins as (
    select
        means.measure,
        means.model,
        means.rival,
        means.difference,
        coalesce({{ margin("gaps.gap", "gaps.cases", "means.difference") }}, 2) as margin
    from gaps
    inner join means
        on gaps.measure = means.measure and gaps.model = means.model and gaps.rival = means.rival
    group by means.measure, means.model, means.rival, means.difference
)

select
    measure,
    model,
    rival,
    difference,
    greatest(-1, difference - margin) as low,
    least(1, difference + margin) as high
from margins
order by measure, model, rival
