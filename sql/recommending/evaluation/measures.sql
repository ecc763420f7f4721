-- One row per model (and fold): the measures of its calls and of its lists, null where not taken.
{% from "macros/scores.sql" import exact_mean %}
with errors as (
    {% if predictions %}
    select
        model,
        {{ "fold" if by_fold else "0" }} as fold,
        score,
        is_wrong,
        case when list_contains({{ rating_models }}, model) then score - rating end as error
    from {{ predictions }}
    {% else %}
    select '' as model, 0 as fold, 0 as score, false as is_wrong, cast(0 as double) as error
    where false
    {% endif %}
),

calls as (
    select
        model,
        fold,
        count(*) as ratings,
        count(score) as covered,
        count(*) filter (where is_wrong) as wrong,
        {{ exact_mean("abs(error)") }} as mae,
        sqrt({{ exact_mean("error * error") }}) as rmse
    from errors
    group by model, fold
)

select
    {{ "coalesce(calls.model, lists.model)" if lists else "calls.model" }} as model,
    {{ "coalesce(calls.fold, lists.fold)" if lists else "calls.fold" }} as fold,
    calls.wrong / nullif(calls.covered, 0) as nmae,
    calls.covered / calls.ratings as coverage,
    calls.mae,
    calls.rmse,
    {% for name in ["precision", "recall", "ndcg", "hit_rate", "catalogue_coverage"] %}
    {{ "lists." ~ name if lists else "cast(null as double)" }} as {{ name }},
    {% endfor %}
    {% for name in ["precision", "recall", "ndcg", "hit_rate"] %}
    {% for end in [name ~ "_low", name ~ "_high"] %}
    {{ "lists." ~ end if lists else "cast(null as double)" }} as {{ end }},
    {% endfor %}
    {% endfor %}
    {{ "lists.users" if lists else "cast(null as bigint)" }} as users,
    calls.ratings,
    calls.covered
from calls
{% if lists %}
full join {{ lists }} as lists
    on calls.model = lists.model {{ "and calls.fold = lists.fold" if by_fold else "" }}
{% endif %}
