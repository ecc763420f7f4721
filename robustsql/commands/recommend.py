"""The `recommend` command."""

import os
from dataclasses import dataclass, replace
from fractions import Fraction

from robustsql.commands.base import EngineOptions, command
from robustsql.data.ratings import Ratings, one_scenario
from robustsql.data.reading import EitherSource, IgnoreOptions, load_profiles
from robustsql.defending.defences import Comparison, DefenceOptions
from robustsql.engine import Executor, Table
from robustsql.engine.urls import is_url, label_of
from robustsql.errors import RobustSQLError
from robustsql.options import (
    COUNT,
    PATH,
    Kind,
    Option,
    number,
    option,
    optional,
    repeatable,
    switch,
    text,
)
from robustsql.printable import counted
from robustsql.recommending import MODEL, Ids, Recommender, Training, inputs, recommender_of
from robustsql.recommending.batches import in_batches
from robustsql.recommending.carts import Carts, carts_in, typed_cart
from robustsql.workspace.run import Summary

RATING = number("RATING", "a number", lambda rating: abs(rating) < 10**18)


def _split(typed: str) -> tuple[str, Fraction]:
    item, _, rating = typed.rpartition("=")
    if not item:
        raise ValueError
    return item, RATING.parse(rating)


def _rated_item(value: object) -> str:
    _split(str(value))
    return str(value)


RATED_ITEM = Kind("ITEM=RATING", "an item and its rating, such as coffee=5", _rated_item)


def _source(value: object) -> object:
    is_file = isinstance(value, os.PathLike) or (isinstance(value, str) and not is_url(value))
    return PATH.parse(value) if is_file else value


SOURCE = Kind("SOURCE", "a file or a DataFrame", _source, python_type="object")


@dataclass(kw_only=True)
class RecommendOptions(EitherSource, IgnoreOptions, DefenceOptions, EngineOptions):
    model: Option[str] = option(MODEL, "rules", "The recommender.")
    user: Option[tuple[str, ...]] = repeatable(
        text("ID"), "Recommend to this user or basket (default: all)."
    )
    profile: Option[tuple[str, ...]] = repeatable(
        RATED_ITEM, "Recommend to a new user, who gave this rating."
    )
    cart: Option[tuple[str, ...]] = repeatable(
        text("ITEM"), "Recommend for a new basket, which holds this item."
    )
    carts: Option[object] = optional(
        SOURCE, "Recommend for each cart in this file, of rows (cart_id, item_id)."
    )
    top: Option[int] = option(COUNT, 10, "How many items each list holds at most.")
    explain: Option[bool] = switch("Give the reasons for each recommendation.", default=True)

    def check(self) -> None:
        super().check()
        if sum(map(bool, (self.user, self.profile, self.cart, self.carts is not None))) > 1:
            raise RobustSQLError("Give only one of --user, --profile, --cart and --carts.")

    def recorded(self) -> dict[str, object]:
        return {**super().recorded(), "carts": None if self.carts is None else label_of(self.carts)}


@command(RecommendOptions)
def recommend(sql: Executor, options: RecommendOptions) -> Summary:
    """Recommend items to users, or for a profile or cart given on the spot, and say why.

    Example:
      robustsql recommend shop.duckdb --table ratings --model knn --user 7 --top 5
    """
    ratings = load_profiles(sql, options)
    is_baskets = ratings.scale.is_purchases
    _check_fits_data(options, is_baskets)
    everyone = one_scenario(sql, ratings)
    carts = _carts(sql, options, ratings)
    profiles = carts.profiles if carts else _profiles(sql, options, ratings, everyone)
    ids = inputs.ids_of(sql, ratings)
    training = Training(everyone, ratings.scale, options.seed, ids=ids)
    model = options.defended(options.model)(sql, training, options)
    if options.defence:
        comparison = Comparison(sql, ratings, [options.model], options, options.seed)
        comparison.after_recommending(model.training)
    model.publish(ids)
    if related := model.related():
        sql.keep("recommending/related_items", related=related, items=ids.items, top=options.top)
    has_names = ratings.names is not None
    owners = carts.ids if carts else ids.users
    recommendations = _write_lists(model, profiles, ids, owners, options, has_names)
    asked, served = sql.row(
        "recommending/served_users", profiles=profiles, recommendations=recommendations
    )
    is_given = bool(options.profile or options.cart)
    return Summary(
        _finding(options, recommendations.rows, asked, served, is_baskets) + _skips(carts),
        "recommendations",
        columns=(
            *(() if is_given else ("user_id",)),
            "rank",
            "name" if has_names else "item_id",
            "score",
            *(("reason",) if options.explain else ()),
        ),
        order=("user_id", "rank"),
    )


def _check_fits_data(options: RecommendOptions, is_baskets: bool) -> None:
    if not is_baskets:
        has_carts = options.cart or options.carts is not None
        if has_carts and not recommender_of(options.model).ignores_ratings:
            raise RobustSQLError(
                f"{'--cart' if options.cart else '--carts'} is for baskets, and this source holds "
                "ratings. Give --profile ITEM=RATING, or take them for purchases with "
                "--rating-col none."
            )
    elif options.profile:
        raise RobustSQLError(
            "--profile is for ratings, and this source holds baskets. "
            "Give --cart ITEM, or name the ratings with --rating-col."
        )


def _carts(sql: Executor, options: RecommendOptions, ratings: Ratings) -> Carts | None:
    if options.carts is not None:
        return carts_in(sql, ratings, options.carts, options)
    return typed_cart(sql, ratings, options.cart) if options.cart else None


def _profiles(sql: Executor, options: RecommendOptions, ratings: Ratings, everyone: Table) -> Table:
    if options.profile:
        return inputs.given_profile(sql, ratings, [_split(each) for each in options.profile])
    if options.user:
        return inputs.profiles_of(sql, ratings, everyone, options.user)
    return everyone


def _write_lists(
    model: Recommender,
    profiles: Table,
    ids: Ids,
    owners: Table,
    options: RecommendOptions,
    has_names: bool,
) -> Table:
    sql = model.sql

    def write(batch: Table) -> Table:
        ranks = model.recommend(batch, options.top)
        reasons = model.explain(batch, ranks, ids) if options.explain else None
        shared = {"reasons": reasons, "users": owners, "items": ids.items}
        if reasons:
            sql.collect("recommending/reasons", "reasons", **shared)
        return sql.collect(
            "recommending/recommendations",
            "recommendations",
            ranks=ranks,
            has_names=has_names,
            **shared,
        )

    load = model.load()
    return in_batches(sql, profiles, replace(load, base=load.base + options.top), "users", write)


def _finding(
    options: RecommendOptions, rows: int, asked: int, served: int, is_baskets: bool
) -> str:
    made = f"Made {counted(rows, 'recommendation')} with {options.model}"
    why = "the model has nothing new to offer"
    if options.profile or options.cart:
        given = "profile" if options.profile else "cart"
        return f"{made} for the {given}" + ("." if served else f": {why}.")
    owner = "cart" if options.carts is not None else "basket" if is_baskets else "user"
    everyone = counted(asked, owner)
    if served == asked:
        return f"{made} for {everyone}."
    return f"{made} for {served:,} of {everyone}. For the rest, {why}."


def _skips(carts: Carts | None) -> str:
    return f" Skipped {counted(carts.skipped, 'unseen item')}." if carts and carts.skipped else ""
