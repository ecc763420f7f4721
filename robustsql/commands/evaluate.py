"""The `evaluate` command."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from fractions import Fraction

from robustsql.commands.base import EngineOptions, command
from robustsql.data.ratings import Ratings
from robustsql.data.reading import EitherSource, IgnoreOptions, load_profiles
from robustsql.defending.defences import Comparison, DefenceOptions
from robustsql.engine import Executor, Table
from robustsql.errors import RobustSQLError
from robustsql.options import (
    COUNT,
    Kind,
    Option,
    flag_of,
    number,
    one_of,
    option,
    optional,
    percent,
    repeatable,
    whole_number,
)
from robustsql.recommending import MODEL, MODELS, ModelOptions, check_models, is_own
from robustsql.recommending.evaluation import splits
from robustsql.recommending.evaluation.accuracy import Contender, Trial
from robustsql.recommending.evaluation.finding import differences, finding
from robustsql.recommending.evaluation.lists import BASELINE, Lists
from robustsql.recommending.evaluation.settings import (
    Setting,
    settings_of,
    varied,
    with_several_settings,
)
from robustsql.workspace.run import Summary

RATING_MODELS = ("rules", "knn")
PURCHASE_MODELS = ("rules", "slim")
FOLDS = 10
TEST_SHARE = Fraction(1, 5)
# Each fold is a fit, so by default only as many are tested as make this many training rows.
TRAINING_ROWS = 2_000_000
# A test user may cost a pass over the data, so by default users times rows stay below this,
TEST_WORK = 5_000_000_000
# within these bounds. They put NDCG within about 0.015 and 0.005.
FEWEST_TEST_USERS, MOST_TEST_USERS = 1_000, 10_000
PART = number("SHARE", "a share above 0 and below 1, such as 0.2 or 20%", lambda x: 0 < x < 1)


def _moment(text: str) -> datetime:
    moment = datetime.fromisoformat(text)
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _date(value: object) -> str:
    _moment(str(value))
    return str(value)


DATE = Kind("DATE", "a date or a time, such as 2011-11-01", _date, python_type="object")


@dataclass(kw_only=True)
@with_several_settings
class EvaluateOptions(EitherSource, IgnoreOptions, DefenceOptions, EngineOptions):
    model: Option[tuple[str, ...]] = repeatable(
        MODEL,
        f"A recommender to test (default: {' and '.join(RATING_MODELS)}; "
        f"on purchases, {' and '.join(PURCHASE_MODELS)}).",
    )
    split: Option[str] = option(
        one_of("users", "baskets", "ratings", "time"),
        None,
        "Hold out whole users or baskets (the default), single ratings, or the latest.",
    )
    folds: Option[int | None] = optional(
        whole_number(2), f"How many folds (default: {FOLDS}, of which large data tests a few)."
    )
    test_from: Option[str | None] = optional(DATE, "Split by time, and test from this date on.")
    test_share: Option[Fraction | None] = optional(
        PART,
        "The share that --split time holds out, or else that a held-out user hides "
        f"(default: {percent(TEST_SHARE)}).",
    )
    test_users: Option[int | None] = optional(
        COUNT,
        "Test a sample of this many users "
        f"(default: {MOST_TEST_USERS:,}, down to {FEWEST_TEST_USERS:,} on large data).",
    )
    top: Option[int] = option(whole_number(0), 10, "The length of the lists, or 0 for none.")

    def __post_init__(self) -> None:
        super().__post_init__()
        self.split = self.split or ("time" if self.test_from else "users")

    def check(self) -> None:
        super().check()
        if self.split == "time" and self.folds:
            raise RobustSQLError("--split time has no folds. Size its test with --test-share.")
        if self.test_from and self.split != "time":
            raise RobustSQLError(f"--test-from splits by time. Leave out --split {self.split}.")
        if self.test_share and self.split == "ratings":
            raise RobustSQLError(
                "--test-share is for a split by users or by time. Size the folds with --folds."
            )
        if not self.top and any(map(is_own, self.model)):
            raise RobustSQLError("Your own model is tested by its lists. Leave out --top 0.")
        if self.defence and (several := varied(self)):
            raise RobustSQLError(f"With --defence, give one value of {flag_of(several[0])}.")


@command(EvaluateOptions)
def evaluate(sql: Executor, options: EvaluateOptions) -> Summary:
    """Measure how good recommenders' lists are, on purchases or ratings that they have not seen.

    Repeat an option of a model to try several values.

    Example:
      robustsql evaluate shop.duckdb --table ratings --model knn --neighbors 20 --neighbors 50
    """
    ratings = load_profiles(sql, options)
    is_purchases = ratings.scale.is_purchases
    models = options.model or (PURCHASE_MODELS if is_purchases else RATING_MODELS)
    check_models(models, ratings.scale)
    settings = settings_of(models, options)
    split = _split(sql, options, ratings)
    trial = Trial(sql, ratings, split, options.seed)
    _check_lists(sql, trial.lists, only_lists=is_purchases or any(map(is_own, models)))
    contenders = _contenders(options, settings)
    trial.run(contenders)

    tables = _keep_lists(sql, trial.lists, ratings) if trial.lists else {}
    for name, by_fold in (("fold_accuracy", True), ("accuracy", False)):
        measures = trial.accuracy(tables.get("list_quality"), by_fold)
        tables[name] = sql.keep(
            "recommending/evaluation/accuracy",
            name,
            measures=measures,
            by_fold=by_fold,
            is_purchases=is_purchases,
        )
    tables |= _keep_comparisons(trial, contenders, settings, tables.get("list_quality"))
    if options.defence:
        Comparison(sql, ratings, models, options, options.seed).after_evaluating(split, measures)
    if trial.predictions:
        sql.note("NMAE is the share of wrong like or dislike calls, among the ratings covered.")
    return Summary(
        str(finding(sql, tables, options.top, bool(options.defence))),
        "accuracy",
        columns=_shown_columns(trial),
        order=("nmae", "model") if trial.predictions else ("-ndcg", "model"),
    )


def _split(sql: Executor, options: EvaluateOptions, ratings: Ratings) -> splits.Split:
    rows, share = ratings.table.rows, options.test_share or TEST_SHARE
    if options.split == "time":
        cut = _moment(options.test_from) if options.test_from else share
        split = splits.split_by_time(sql, ratings, cut)
        share = share if options.test_from else TEST_SHARE
    else:
        by_users = options.split != "ratings"
        folds = options.folds or max(2, min(FOLDS, ratings.users.rows if by_users else rows))
        split = splits.split_in_folds(sql, ratings, folds, options.seed, by_users=by_users)
        if not options.folds and (affordable := max(1, TRAINING_ROWS // rows)) < folds:
            split = replace(split, folds=affordable)
            sql.note(f"Tested {affordable} of {folds} folds. --folds {folds} tests them all.")

    most = options.test_users or max(FEWEST_TEST_USERS, min(MOST_TEST_USERS, TEST_WORK // rows))
    if not ratings.scale.is_purchases and (options.test_users or not options.folds):
        split = splits.sampled(sql, split, most, options.seed)
    if options.split == "ratings" and not options.test_users:
        # Here a user has a list in every fold, and those say much the same.
        most = min(most, max(FEWEST_TEST_USERS, ratings.users.rows))
    return replace(split, lists=splits.ListTest(options.top, most, share) if options.top else None)


def _check_lists(sql: Executor, lists: Lists | None, only_lists: bool) -> None:
    if lists is None:
        if only_lists:
            raise RobustSQLError("Purchases are tested by their lists. Leave out --top 0.")
    elif not lists.count:
        why = "No held-out user or basket has both an item to give the model and a like to hide"
        if only_lists:
            raise RobustSQLError(f"{why}. Check the columns that were read, or change --split.")
        sql.note(f"{why}, so no list was tested.")
    elif lists.count < lists.possible:
        sql.note(
            f"Tested a sample of {lists.count:,} of the {lists.possible:,} lists. "
            "Raise --test-users for more."
        )


def _contenders(options: EvaluateOptions, settings: list[Setting]) -> list[Contender]:
    contenders = [
        Contender(
            each.name,
            options.defended(each.model),
            each.options,
            makes_calls=not is_own(each.model),
            may_be_empty=bool(each.chosen),
        )
        for each in settings
    ]
    if options.top and all(each.model != BASELINE for each in settings):
        contenders.append(Contender(BASELINE, MODELS[BASELINE], ModelOptions(), makes_calls=False))
    return contenders


def _keep_lists(sql: Executor, lists: Lists, ratings: Ratings) -> dict[str, Table]:
    shared = {"hidden": lists.hidden, "users": ratings.users, "items": ratings.items}
    sql.keep("recommending/evaluation/lists/hidden_items", **shared)
    sql.keep("recommending/evaluation/lists/top_lists", ranks=lists.ranks, **shared)
    return {"list_quality": lists.quality(ratings.users)}


def _keep_comparisons(
    trial: Trial, contenders: list[Contender], settings: list[Setting], quality: Table | None
) -> dict[str, Table]:
    sql, tables = trial.sql, {}
    calls = trial.predictions if sum(each.makes_calls for each in contenders) > 1 else None
    if len(contenders) > 1:
        tables["differences"] = differences(sql.keep, quality, calls)
    if calls:
        template = "recommending/evaluation/equal_coverage"
        tables["equal_coverage"] = sql.keep(template, predictions=calls)
        sql.note("The table equal_coverage compares the models where they cover equally much.")
    if tried := [each for each in settings if each.chosen]:
        tables["settings"] = sql.keep(
            "recommending/evaluation/settings",
            names=[each.name for each in tried],
            recommenders=[each.model for each in tried],
            flags=[each.flags for each in tried],
        )
    return tables


def _shown_columns(trial: Trial) -> tuple[str, ...]:
    if not trial.predictions:
        lists = ("ndcg", "ndcg_low", "ndcg_high", "precision", "recall", "hit_rate")
        return ("model", *lists, "catalogue_coverage")
    return (
        "model",
        "nmae",
        "coverage",
        *(("mae", "rmse") if trial.rating_models else ()),
        *(("precision", "recall", "ndcg") if trial.lists else ()),
    )
