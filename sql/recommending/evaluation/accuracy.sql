-- One row per model (and fold, in fold_accuracy). NMAE is the share of wrong like or dislike calls
-- among the covered ratings. MAE and RMSE are null for a model that predicts no ratings.
{% from "macros/scores.sql" import exact_mean %}
{% set keys = "model, fold" if by_fold else "model" %}
with errors as (
    select
        model,
        fold,
        score,
        is_wrong,
        case when list_contains({{ rating_models }}, model) then score - rating end as error
    from {{ predictions }}
),

calls as (
    select
        {{ keys }},
        count(*) as ratings,
        count(score) as covered,
        count(*) filter (where is_wrong) as wrong,
        {{ exact_mean("abs(error)") }} as mae,
        sqrt({{ exact_mean("error * error") }}) as rmse
    from errors
    group by {{ keys }}
),

lists as (
    select
        {% for measure in ["precision", "recall", "ndcg"] %}
        {{ exact_mean("lists." ~ measure) if lists else "cast(null as double)" }} as {{ measure }},
        {% endfor %}
        {{ keys }}
    from {{ lists or "calls" }} as lists
    group by {{ keys }}
)

select
    {{ "calls.model, calls.fold" if by_fold else "calls.model" }},
    calls.wrong / nullif(calls.covered, 0) as nmae,
    calls.covered / calls.ratings as coverage,
    calls.mae,
    calls.rmse,
    lists.precision,
    lists.recall,
    lists.ndcg,
    calls.ratings,
    calls.covered
from calls
left join lists on calls.model = lists.model {{ "and calls.fold = lists.fold" if by_fold else "" }}
order by {{ keys }}
