-- One row per model (and fold, in fold_accuracy): the quality of its lists for the `users` tested,
-- with 95% intervals. On ratings, NMAE is the share of wrong like or dislike calls among the
-- covered ratings, and MAE and RMSE are null for a model that predicts no ratings.
select
    model,
    {% if by_fold %}
    fold,
    {% endif %}
    {% if is_purchases %}
    * exclude (model, fold, nmae, coverage, mae, rmse, ratings, covered)
    {% else %}
    * exclude (model, fold)
    {% endif %}
from {{ measures }}
order by model, fold
