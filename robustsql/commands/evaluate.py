"""The `evaluate` command."""

from dataclasses import dataclass
from fractions import Fraction

from robustsql.commands.base import EngineOptions, command
from robustsql.data.ratings import Ratings
from robustsql.data.reading import IgnoreOptions, RatingSource, load_ratings
from robustsql.defending.defences import Comparison, DefenceOptions
from robustsql.engine import Executor, Table
from robustsql.errors import RobustSQLError
from robustsql.options import (
    COUNT,
    Option,
    number,
    one_of,
    option,
    optional,
    percent,
    repeatable,
    whole_number,
)
from robustsql.recommending import MODEL, Training, recommender_of
from robustsql.recommending.evaluation import accuracy, splits
from robustsql.workspace.run import Summary

FOLDS = 10
TEST_SHARE = Fraction(1, 5)
PART = number("SHARE", "a share above 0 and below 1, such as 0.2 or 20%", lambda x: 0 < x < 1)


@dataclass(kw_only=True)
class EvaluateOptions(RatingSource, IgnoreOptions, DefenceOptions, EngineOptions):
    model: Option[tuple[str, ...]] = repeatable(MODEL, "A recommender to test.", ("rules", "knn"))
    split: Option[str] = option(
        one_of("users", "ratings", "time"), "users", "Hold out users, ratings, or the latest."
    )
    folds: Option[int | None] = optional(
        whole_number(2), f"How many folds (default: {FOLDS}, or as many as the data allows)."
    )
    top: Option[int | None] = optional(
        COUNT, "Also measure precision, recall and NDCG of lists of this length."
    )
    test_share: Option[Fraction | None] = optional(
        PART,
        "The share that --split time holds out, or that a test user hides for --top "
        f"(default: {percent(TEST_SHARE)}).",
    )

    def check(self) -> None:
        super().check()
        self.check_defences(self.model)
        if self.split == "time" and self.folds:
            raise RobustSQLError("--split time has no folds. Size its test with --test-share.")
        if self.test_share and not (self.split == "time" or (self.split == "users" and self.top)):
            raise RobustSQLError(
                "--test-share is for --split time, or for --top with --split users. "
                "Size the folds with --folds."
            )


@command(EvaluateOptions)
def evaluate(sql: Executor, options: EvaluateOptions) -> Summary:
    """Measure how well recommenders predict ratings that they have not seen.

    Example:
      robustsql evaluate shop.duckdb --table ratings --model rules --model knn --top 10
    """
    ratings = load_ratings(sql, options)
    split = _split(sql, options, ratings)
    predictions, lists = _test_models(sql, options, ratings, split)
    rating_models = [name for name in options.model if recommender_of(name).predicts_ratings]
    shared = {"predictions": predictions, "lists": lists, "rating_models": rating_models}
    sql.keep("recommending/evaluation/accuracy", "fold_accuracy", by_fold=True, **shared)
    table = sql.keep("recommending/evaluation/accuracy", by_fold=False, **shared)
    if options.defence:
        comparison = Comparison(sql, ratings, options.model, options, options.seed)
        comparison.after_evaluating(split, table)
    if len(options.model) > 1:
        sql.keep("recommending/evaluation/equal_coverage", predictions=predictions)
        sql.note("The table equal_coverage compares the models where they cover equally much.")
    sql.note("NMAE is the share of wrong like or dislike calls, among the ratings covered.")
    if not lists:
        sql.note("Add --top 10 for the precision, recall and NDCG of top-10 lists.")
    return Summary(
        _finding(sql, table),
        "accuracy",
        columns=(
            "model",
            "nmae",
            "coverage",
            *(("mae", "rmse") if rating_models else ()),
            *(("precision", "recall", "ndcg") if lists else ()),
        ),
        order=("nmae", "model"),
    )


def _split(sql: Executor, options: EvaluateOptions, ratings: Ratings) -> splits.Split:
    if options.split == "time":
        return splits.split_by_time(sql, ratings, options.test_share or TEST_SHARE)
    by_users = options.split == "users"
    most_folds = ratings.users.rows if by_users else ratings.table.rows
    folds = options.folds or max(2, min(FOLDS, most_folds))
    return splits.split_in_folds(sql, ratings, folds, options.seed, by_users=by_users)


def _test_models(
    sql: Executor, options: EvaluateOptions, ratings: Ratings, split: splits.Split
) -> tuple[Table, Table | None]:
    groups = list(split.fold_groups())
    lists = None
    with sql.progress("folds", len(groups) * len(options.model)) as advance:
        for folds in groups:
            with sql.throwaway():
                trial = splits.trial_of(sql, split, folds)
                training = Training(trial.training, ratings.scale, options.seed)
                share = options.test_share or TEST_SHARE
                task = splits.ranking_task(sql, trial, share, options.seed) if options.top else None
                for name in options.model:
                    with sql.throwaway():
                        model = options.defended(name)(sql, training, options)
                        predictions = accuracy.add_predictions(model, name, trial, ratings)
                        if task and options.top:
                            lists = accuracy.add_lists(model, name, task, options.top, ratings)
                    advance()
    return predictions, lists


def _finding(sql: Executor, table: Table) -> str:
    clauses = [
        f"{model} covers none"
        if nmae is None
        else f"{model} calls {nmae:.1%} wrong of the {coverage:.1%} that it covers"
        for model, nmae, coverage in sql.rows("recommending/evaluation/headline", accuracy=table)
    ]
    return f"On held-out likes and dislikes, {'; '.join(clauses)}."
