-- One row per model: the NDCG of its top 10 with no fakes, beside that of the most popular items.
--
-- Lists with under half of that are of no use, however hard they are to bend.
with models as (
    {% for model in models %}
    select {{ model.name }} as model, {{ model.is_trivial }} as is_trivial
    {{ "union all" if not loop.last else "" }}
    {% endfor %}
)

select
    models.model,
    own.ndcg,
    own.ndcg_low,
    own.ndcg_high,
    baseline.ndcg as popular_ndcg,
    2 * own.ndcg >= baseline.ndcg as is_useful,
    own.users,
    models.is_trivial
from models
left join {{ measures }} as own on models.model = own.model
left join {{ measures }} as baseline on baseline.model = {{ baseline }}
