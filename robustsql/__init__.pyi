# Made from the options by `make docs`, for editors and type checkers.
from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Literal

import duckdb
import pandas
from duckdb import DuckDBPyConnection

from robustsql.errors import RobustSQLError as RobustSQLError
from robustsql.workspace.run import Run as Run

__version__: str

def audit(
    source: object,
    *,
    model: str | PathLike[str] | Callable[..., object] | Iterable[str | PathLike[str] | Callable[..., object]] = (),
    fail_above: float | str | None = None,
    basket_col: str | int | Iterable[str | int] = (),
    user_col: str | int | None = None,
    rating_col: str | int | None = None,
    time_col: str | int | None = None,
    not_rated: str | int | None = None,
    table: str | int | None = None,
    query: str | int | None = None,
    where: str | int | None = None,
    layout: str | None = None,
    item_col: str | int | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    header: str | None = None,
    skip_lines: int = 0,
    names: str | int | None = None,
    names_id_col: str | int | None = None,
    name_col: str | int | None = None,
    category_col: str | int | None = None,
    ignore: str | int | Iterable[str | int] = (),
    attack: str | Iterable[str] = (),
    search_budget: int | None = None,
    test_users: int | None = None,
    test_user: str | int | Iterable[str | int] = (),
    top: int = 10,
    refit: bool = False,
    max_trials: int = 20000000,
    attack_size: float | str | Iterable[float | str] = ('5%',),
    filler_size: float | str | Iterable[float | str] = (),
    target: str | int | Iterable[str | int] = (),
    targets: int | None = None,
    intent: str | None = None,
    segment_item: str | int | Iterable[str | int] = (),
    selected_items: int = 5,
    selected_share: float | str = 1,
    filler_source: str | None = None,
    filler_rating: str | None = None,
    popular_share: float | str = '20%',
    noise: float = 0,
    user_shift: float = 0,
    target_shift: bool = False,
    popular_fillers: bool = False,
    vary_length: bool = False,
    profiles: str | PathLike[str] | None = None,
    max_fake_ratings: int = 1000000000,
    defence: str | Iterable[str] = (),
    paper: bool = False,
    neighbors: int | None = None,
    penalty: float = 25,
    min_similarity: float | None = None,
    significance: int | None = None,
    shrinkage: float | None = None,
    min_support: float | str | None = None,
    min_count: int | None = None,
    min_confidence: float | str = 0,
    min_lift: float | None = None,
    max_length: int | None = None,
    top_rules: int | None = None,
    rules_per_antecedent: int | None = None,
    segments: int = 30,
    segment_neighbors: int = 10,
    iterations: int | None = None,
    min_membership: float = 2,
    engine: str = 'duckdb',
    spark: object = None,
    location: str | int | None = None,
    schema: str | int | None = None,
    db: str | PathLike[str] | DuckDBPyConnection = 'robustsql.duckdb',
    run: str | int | None = None,
    replace: bool = False,
    allow_empty: bool = False,
    wait: float | None = None,
    keep_all: bool = False,
    seed: int = 0,
    threads: int | None = None,
    memory_limit: str | None = None,
    format: str = 'table',
) -> Run:
    """Measure how far fake profiles could bend recommenders, on a private copy of the data.

    By default every attack that pushes an item is run, and one that is tailored to each model.

    Args:
        source: A file, a database or its URL, a DataFrame, or a DuckDB relation or connection.
        model: A recommender to attack (default: knn and rules, or on purchases slim and rules). One of: rules, knn, item-knn, popular, kmeans, plsa, slim.
        fail_above: Exit with 1 if a push reaches a higher hit ratio, a nuke takes more away, or a model's lists are of no use.
        basket_col: The basket's column, each of several that name it together, or none.
        user_col: The user's column.
        rating_col: The rating's column, or none for purchases.
        time_col: The column of the times, or none.
        not_rated: The value that means: no rating.
        table: The table, view or sheet to read.
        query: A SELECT on the source, to read instead.
        where: Read only rows that meet this condition.
        layout: A row per item, a list per row, a column per item, or items such as column=value. One of: long, baskets, wide, attributes.
        item_col: The item's column: a name or a position.
        separator: What parts the cells of a text file.
        encoding: The encoding of a text file.
        header: Whether a text file names its columns. One of: yes, no.
        skip_lines: Skip a text file's first lines.
        names: Look up the items' names and categories here.
        names_id_col: The item's column in `names`.
        name_col: The name's column, in `names` or else in the source.
        category_col: The category's column, likewise.
        ignore: Leave this item out.
        attack: How fake profiles are built. The default is every one that pushes; paper: average. One of: random, average, bandwagon, segment, popular, love-hate, reverse-bandwagon, tailored.
        search_budget: Tailored: how many attacks on a target to try per model (default: 30 to 300).
        test_users: How many users to measure on (default: 50, or 200 on purchases, up to a fifth).
        test_user: Or measure on this user.
        top: A hit is a target among this many recommendations.
        refit: Fit each attacked model from scratch. The answer is the same.
        max_trials: Refuse more combinations of model, attack, target and test user.
        attack_size: Fake profiles per target, as a share of the real users.
        filler_size: Fillers per profile, as a share of all items. The default is 5%, but in an audit or on purchases no more than the mean real profile.
        target: An item to attack.
        targets: Or draw this many items to attack.
        intent: Promote the target or demote it. Attacks push where they can. One of: push, nuke.
        segment_item: An item of the segment. Without any, one is proposed for each target.
        selected_items: The items of a bandwagon or of a proposed segment.
        selected_share: The chance that a profile holds each of those items.
        filler_source: Draw fillers from all items, the popular or the obscure; or copy a real user's profile. One of: all, popular, obscure, copied.
        filler_rating: Rate fillers around the global mean or the item's, low, or at one end of the scale. One of: global, item, low, taste, top, bottom.
        popular_share: The most rated items, from which the popular attack draws.
        noise: Camouflage: noise on each rating, in standard deviations of all ratings.
        user_shift: Camouflage: a random offset per profile, in the same unit.
        target_shift: Camouflage: rate the target one step short of the end.
        popular_fillers: Camouflage: draw fillers by their popularity.
        vary_length: Camouflage: vary profiles' lengths as real ones do.
        profiles: Your own fake profiles (user, item, rating), with a target_id for many targets.
        max_fake_ratings: Refuse to draw more fake ratings.
        defence: Learn without the users that detect flags. One of: filter.
        paper: Use the robustness paper's settings, for models and attacks.
        neighbors: kNN, slim: how many neighbors predict each item (default: 20, or 64 for slim).
        penalty: slim: the ridge penalty, to which each neighbor's count is added.
        min_similarity: The least similarity of a neighbor (default: 0.01; paper: 0.1).
        significance: Scale down a similarity that rests on fewer shared ratings (default: 100; paper: 0).
        shrinkage: Add this much neutral evidence to each estimate (default: 10 for kNN, 30 for segments, 5 for capped rules; paper: 0).
        min_support: Rules: the least support (default: chosen to suit the data).
        min_count: Rules: the least support, as a count.
        min_confidence: Rules: the least confidence.
        min_lift: Rules: the least lift.
        max_length: Rules: the most items in a rule (default: 3, or 2 on purchases; paper: any).
        top_rules: Rules: keep this many, by highest lift (default: 6000, unless capped as below).
        rules_per_antecedent: Rules: keep this many of each antecedent's strongest (default: 50 on purchases).
        segments: k-means, PLSA: how many segments of users to find.
        segment_neighbors: k-means, PLSA: how many segments predict each item.
        iterations: k-means, PLSA: the most iterations (default: 10, or 20 for PLSA).
        min_membership: PLSA: a member's Pr(user | segment) is above this many times 1/users.
        engine: What runs the SQL. One of: duckdb, spark.
        spark: A Spark master, or Spark Connect (sc://).
        location: Where Spark writes the run's tables.
        schema: List them in this Spark schema.
        db: The workspace, where runs are kept.
        run: Name the run's schema.
        replace: Replace a run or an output file of the same name.
        allow_empty: Let an empty result replace a run whose result has rows.
        wait: How long to wait for a locked database.  [default: 30]
        keep_all: Keep the scratch tables too.
        seed: The seed of every random draw.
        threads: Use this many threads.
        memory_limit: Spill to disk past this size.
        format: How results print. One of: table, csv, json.
    """

def demo(
    *,
    folder: str | PathLike[str] = ...,
    db: str | PathLike[str] | None = None,
) -> dict[str, Run]:
    """Build a small shop in `folder`, then mine, audit, hide and report. Return each run.
    """

def detect(
    source: object,
    *,
    labels: str | PathLike[str] | None = None,
    leads: int = 32,
    times: bool = True,
    basket_col: str | int | Iterable[str | int] = (),
    user_col: str | int | None = None,
    rating_col: str | int | None = None,
    time_col: str | int | None = None,
    not_rated: str | int | None = None,
    table: str | int | None = None,
    query: str | int | None = None,
    where: str | int | None = None,
    layout: str | None = None,
    item_col: str | int | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    header: str | None = None,
    skip_lines: int = 0,
    names: str | int | None = None,
    names_id_col: str | int | None = None,
    name_col: str | int | None = None,
    category_col: str | int | None = None,
    engine: str = 'duckdb',
    spark: object = None,
    location: str | int | None = None,
    schema: str | int | None = None,
    db: str | PathLike[str] | DuckDBPyConnection = 'robustsql.duckdb',
    run: str | int | None = None,
    replace: bool = False,
    allow_empty: bool = False,
    wait: float | None = None,
    keep_all: bool = False,
    seed: int = 0,
    threads: int | None = None,
    memory_limit: str | None = None,
    format: str = 'table',
) -> Run:
    """Find the accounts that seem fake, and the items that they attack.

    Args:
        source: A file, a database or its URL, a DataFrame, or a DuckDB relation or connection.
        labels: Known users to learn from: rows of user and 1 (fake) or 0 (genuine).
        leads: Examine this many of the most suspicious items.
        times: Use the times, where there are any.
        basket_col: The basket's column, each of several that name it together, or none.
        user_col: The user's column.
        rating_col: The rating's column, or none for purchases.
        time_col: The column of the times, or none.
        not_rated: The value that means: no rating.
        table: The table, view or sheet to read.
        query: A SELECT on the source, to read instead.
        where: Read only rows that meet this condition.
        layout: A row per item, a list per row, a column per item, or items such as column=value. One of: long, baskets, wide, attributes.
        item_col: The item's column: a name or a position.
        separator: What parts the cells of a text file.
        encoding: The encoding of a text file.
        header: Whether a text file names its columns. One of: yes, no.
        skip_lines: Skip a text file's first lines.
        names: Look up the items' names and categories here.
        names_id_col: The item's column in `names`.
        name_col: The name's column, in `names` or else in the source.
        category_col: The category's column, likewise.
        engine: What runs the SQL. One of: duckdb, spark.
        spark: A Spark master, or Spark Connect (sc://).
        location: Where Spark writes the run's tables.
        schema: List them in this Spark schema.
        db: The workspace, where runs are kept.
        run: Name the run's schema.
        replace: Replace a run or an output file of the same name.
        allow_empty: Let an empty result replace a run whose result has rows.
        wait: How long to wait for a locked database.  [default: 30]
        keep_all: Keep the scratch tables too.
        seed: The seed of every random draw.
        threads: Use this many threads.
        memory_limit: Spill to disk past this size.
        format: How results print. One of: table, csv, json.
    """

def evaluate(
    source: object,
    *,
    model: str | PathLike[str] | Callable[..., object] | Iterable[str | PathLike[str] | Callable[..., object]] = (),
    split: str | None = None,
    folds: int | None = None,
    test_from: object = None,
    test_share: float | str | None = None,
    test_users: int | None = None,
    top: int = 10,
    neighbors: int | Iterable[int] | None = None,
    penalty: float | Iterable[float] = 25,
    min_similarity: float | Iterable[float] | None = None,
    significance: int | Iterable[int] | None = None,
    shrinkage: float | Iterable[float] | None = None,
    min_support: float | str | Iterable[float | str] | None = None,
    min_count: int | Iterable[int] | None = None,
    min_confidence: float | str | Iterable[float | str] = 0,
    min_lift: float | Iterable[float] | None = None,
    max_length: int | Iterable[int] | None = None,
    top_rules: int | Iterable[int] | None = None,
    rules_per_antecedent: int | Iterable[int] | None = None,
    segments: int | Iterable[int] = 30,
    segment_neighbors: int | Iterable[int] = 10,
    iterations: int | Iterable[int] | None = None,
    min_membership: float | Iterable[float] = 2,
    basket_col: str | int | Iterable[str | int] = (),
    user_col: str | int | None = None,
    rating_col: str | int | None = None,
    time_col: str | int | None = None,
    not_rated: str | int | None = None,
    table: str | int | None = None,
    query: str | int | None = None,
    where: str | int | None = None,
    layout: str | None = None,
    item_col: str | int | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    header: str | None = None,
    skip_lines: int = 0,
    names: str | int | None = None,
    names_id_col: str | int | None = None,
    name_col: str | int | None = None,
    category_col: str | int | None = None,
    ignore: str | int | Iterable[str | int] = (),
    defence: str | Iterable[str] = (),
    paper: bool = False,
    engine: str = 'duckdb',
    spark: object = None,
    location: str | int | None = None,
    schema: str | int | None = None,
    db: str | PathLike[str] | DuckDBPyConnection = 'robustsql.duckdb',
    run: str | int | None = None,
    replace: bool = False,
    allow_empty: bool = False,
    wait: float | None = None,
    keep_all: bool = False,
    seed: int = 0,
    threads: int | None = None,
    memory_limit: str | None = None,
    format: str = 'table',
) -> Run:
    """Measure how good recommenders' lists are, on purchases or ratings that they have not seen.

    Repeat an option of a model to try several values.

    Args:
        source: A file, a database or its URL, a DataFrame, or a DuckDB relation or connection.
        model: A recommender to test (default: rules and knn; on purchases, rules and slim). One of: rules, knn, item-knn, popular, kmeans, plsa, slim.
        split: Hold out whole users or baskets (the default), single ratings, or the latest. One of: users, baskets, ratings, time.
        folds: How many folds (default: 10, of which large data tests a few).
        test_from: Split by time, and test from this date on.
        test_share: The share that `split="time"` holds out, or else that a held-out user hides (default: 20%).
        test_users: Test a sample of this many users (default: 10,000, down to 1,000 on large data).
        top: The length of the lists, or 0 for none.
        neighbors: kNN, slim: how many neighbors predict each item (default: 20, or 64 for slim).
        penalty: slim: the ridge penalty, to which each neighbor's count is added.
        min_similarity: The least similarity of a neighbor (default: 0.01; paper: 0.1).
        significance: Scale down a similarity that rests on fewer shared ratings (default: 100; paper: 0).
        shrinkage: Add this much neutral evidence to each estimate (default: 10 for kNN, 30 for segments, 5 for capped rules; paper: 0).
        min_support: Rules: the least support (default: chosen to suit the data).
        min_count: Rules: the least support, as a count.
        min_confidence: Rules: the least confidence.
        min_lift: Rules: the least lift.
        max_length: Rules: the most items in a rule (default: 3, or 2 on purchases; paper: any).
        top_rules: Rules: keep this many, by highest lift (default: 6000, unless capped as below).
        rules_per_antecedent: Rules: keep this many of each antecedent's strongest (default: 50 on purchases).
        segments: k-means, PLSA: how many segments of users to find.
        segment_neighbors: k-means, PLSA: how many segments predict each item.
        iterations: k-means, PLSA: the most iterations (default: 10, or 20 for PLSA).
        min_membership: PLSA: a member's Pr(user | segment) is above this many times 1/users.
        basket_col: The basket's column, each of several that name it together, or none.
        user_col: The user's column.
        rating_col: The rating's column, or none for purchases.
        time_col: The column of the times, or none.
        not_rated: The value that means: no rating.
        table: The table, view or sheet to read.
        query: A SELECT on the source, to read instead.
        where: Read only rows that meet this condition.
        layout: A row per item, a list per row, a column per item, or items such as column=value. One of: long, baskets, wide, attributes.
        item_col: The item's column: a name or a position.
        separator: What parts the cells of a text file.
        encoding: The encoding of a text file.
        header: Whether a text file names its columns. One of: yes, no.
        skip_lines: Skip a text file's first lines.
        names: Look up the items' names and categories here.
        names_id_col: The item's column in `names`.
        name_col: The name's column, in `names` or else in the source.
        category_col: The category's column, likewise.
        ignore: Leave this item out.
        defence: Learn without the users that detect flags. One of: filter.
        paper: Use the robustness paper's settings, for models and attacks.
        engine: What runs the SQL. One of: duckdb, spark.
        spark: A Spark master, or Spark Connect (sc://).
        location: Where Spark writes the run's tables.
        schema: List them in this Spark schema.
        db: The workspace, where runs are kept.
        run: Name the run's schema.
        replace: Replace a run or an output file of the same name.
        allow_empty: Let an empty result replace a run whose result has rows.
        wait: How long to wait for a locked database.  [default: 30]
        keep_all: Keep the scratch tables too.
        seed: The seed of every random draw.
        threads: Use this many threads.
        memory_limit: Spill to disk past this size.
        format: How results print. One of: table, csv, json.
    """

def export(
    run: Run | str = 'latest',
    *,
    out: str | PathLike[str],
    table: str | None = None,
    as_: str | None = None,
    with_names: bool = False,
    replace: bool = False,
    allow_empty: bool = False,
    db: str | PathLike[str] | duckdb.DuckDBPyConnection = ...,
    wait: float | None = None,
) -> Path | str:
    """Write a run's main table, or another, in the format that the suffix of `out` names.

    With `as_`, publish it under that name in `out`, a DuckDB file or a PostgreSQL URL. The result
    is the file's path, or the URL without its password.
    """

def exposure(
    source: object,
    *,
    search: bool = True,
    model: str | PathLike[str] | Callable[..., object] | Iterable[str | PathLike[str] | Callable[..., object]] = (),
    hit_ratio: float | str = '50%',
    attack: str | Iterable[str] = (),
    search_budget: int = 15,
    attack_size: float | str | Iterable[float | str] = ('25%',),
    targets: int | None = None,
    basket_col: str | int | Iterable[str | int] = (),
    user_col: str | int | None = None,
    rating_col: str | int | None = None,
    time_col: str | int | None = None,
    not_rated: str | int | None = None,
    table: str | int | None = None,
    query: str | int | None = None,
    where: str | int | None = None,
    layout: str | None = None,
    item_col: str | int | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    header: str | None = None,
    skip_lines: int = 0,
    names: str | int | None = None,
    names_id_col: str | int | None = None,
    name_col: str | int | None = None,
    category_col: str | int | None = None,
    test_users: int | None = None,
    test_user: str | int | Iterable[str | int] = (),
    top: int = 10,
    refit: bool = False,
    max_trials: int = 20000000,
    filler_size: float | str | Iterable[float | str] = (),
    target: str | int | Iterable[str | int] = (),
    intent: str | None = None,
    segment_item: str | int | Iterable[str | int] = (),
    selected_items: int = 5,
    selected_share: float | str = 1,
    filler_source: str | None = None,
    filler_rating: str | None = None,
    popular_share: float | str = '20%',
    noise: float = 0,
    user_shift: float = 0,
    target_shift: bool = False,
    popular_fillers: bool = False,
    vary_length: bool = False,
    profiles: str | PathLike[str] | None = None,
    max_fake_ratings: int = 1000000000,
    paper: bool = False,
    neighbors: int | None = None,
    penalty: float = 25,
    min_similarity: float | None = None,
    significance: int | None = None,
    shrinkage: float | None = None,
    min_support: float | str | None = None,
    min_count: int | None = None,
    min_confidence: float | str = 0,
    min_lift: float | None = None,
    max_length: int | None = None,
    top_rules: int | None = None,
    rules_per_antecedent: int | None = None,
    segments: int = 30,
    segment_neighbors: int = 10,
    iterations: int | None = None,
    min_membership: float = 2,
    engine: str = 'duckdb',
    spark: object = None,
    location: str | int | None = None,
    schema: str | int | None = None,
    db: str | PathLike[str] | DuckDBPyConnection = 'robustsql.duckdb',
    run: str | int | None = None,
    replace: bool = False,
    allow_empty: bool = False,
    wait: float | None = None,
    keep_all: bool = False,
    seed: int = 0,
    threads: int | None = None,
    memory_limit: str | None = None,
    format: str = 'table',
) -> Run:
    """Say how many fake profiles it takes to get each item recommended.

    For the rule recommender this is a proven bound, on every item. For any model, the smallest
    attack that works is also measured, on a few items.

    Args:
        source: A file, a database or its URL, a DataFrame, or a DuckDB relation or connection.
        search: Also search for the smallest attacks that work.
        model: A recommender to search against (default: knn and rules, or on purchases slim and rules). One of: rules, knn, item-knn, popular, kmeans, plsa, slim.
        hit_ratio: The share of lists that an attack must get its target into.
        attack: An attack to try (default: segment and tailored; paper: segment). One of: random, average, bandwagon, segment, popular, tailored.
        search_budget: Tailored: how many attacks on a target to try per model.
        attack_size: The largest attack to try, as a share of the real users.
        targets: Or search for this many of the most exposed items (default: 3).
        basket_col: The basket's column, each of several that name it together, or none.
        user_col: The user's column.
        rating_col: The rating's column, or none for purchases.
        time_col: The column of the times, or none.
        not_rated: The value that means: no rating.
        table: The table, view or sheet to read.
        query: A SELECT on the source, to read instead.
        where: Read only rows that meet this condition.
        layout: A row per item, a list per row, a column per item, or items such as column=value. One of: long, baskets, wide, attributes.
        item_col: The item's column: a name or a position.
        separator: What parts the cells of a text file.
        encoding: The encoding of a text file.
        header: Whether a text file names its columns. One of: yes, no.
        skip_lines: Skip a text file's first lines.
        names: Look up the items' names and categories here.
        names_id_col: The item's column in `names`.
        name_col: The name's column, in `names` or else in the source.
        category_col: The category's column, likewise.
        test_users: How many users to measure on (default: 50, or 200 on purchases, up to a fifth).
        test_user: Or measure on this user.
        top: A hit is a target among this many recommendations.
        refit: Fit each attacked model from scratch. The answer is the same.
        max_trials: Refuse more combinations of model, attack, target and test user.
        filler_size: Fillers per profile, as a share of all items. The default is 5%, but in an audit or on purchases no more than the mean real profile.
        target: An item to attack.
        intent: Promote the target or demote it. Attacks push where they can. One of: push, nuke.
        segment_item: An item of the segment. Without any, one is proposed for each target.
        selected_items: The items of a bandwagon or of a proposed segment.
        selected_share: The chance that a profile holds each of those items.
        filler_source: Draw fillers from all items, the popular or the obscure; or copy a real user's profile. One of: all, popular, obscure, copied.
        filler_rating: Rate fillers around the global mean or the item's, low, or at one end of the scale. One of: global, item, low, taste, top, bottom.
        popular_share: The most rated items, from which the popular attack draws.
        noise: Camouflage: noise on each rating, in standard deviations of all ratings.
        user_shift: Camouflage: a random offset per profile, in the same unit.
        target_shift: Camouflage: rate the target one step short of the end.
        popular_fillers: Camouflage: draw fillers by their popularity.
        vary_length: Camouflage: vary profiles' lengths as real ones do.
        profiles: Your own fake profiles (user, item, rating), with a target_id for many targets.
        max_fake_ratings: Refuse to draw more fake ratings.
        paper: Use the robustness paper's settings, for models and attacks.
        neighbors: kNN, slim: how many neighbors predict each item (default: 20, or 64 for slim).
        penalty: slim: the ridge penalty, to which each neighbor's count is added.
        min_similarity: The least similarity of a neighbor (default: 0.01; paper: 0.1).
        significance: Scale down a similarity that rests on fewer shared ratings (default: 100; paper: 0).
        shrinkage: Add this much neutral evidence to each estimate (default: 10 for kNN, 30 for segments, 5 for capped rules; paper: 0).
        min_support: Rules: the least support (default: chosen to suit the data).
        min_count: Rules: the least support, as a count.
        min_confidence: Rules: the least confidence.
        min_lift: Rules: the least lift.
        max_length: Rules: the most items in a rule (default: 3, or 2 on purchases; paper: any).
        top_rules: Rules: keep this many, by highest lift (default: 6000, unless capped as below).
        rules_per_antecedent: Rules: keep this many of each antecedent's strongest (default: 50 on purchases).
        segments: k-means, PLSA: how many segments of users to find.
        segment_neighbors: k-means, PLSA: how many segments predict each item.
        iterations: k-means, PLSA: the most iterations (default: 10, or 20 for PLSA).
        min_membership: PLSA: a member's Pr(user | segment) is above this many times 1/users.
        engine: What runs the SQL. One of: duckdb, spark.
        spark: A Spark master, or Spark Connect (sc://).
        location: Where Spark writes the run's tables.
        schema: List them in this Spark schema.
        db: The workspace, where runs are kept.
        run: Name the run's schema.
        replace: Replace a run or an output file of the same name.
        allow_empty: Let an empty result replace a run whose result has rows.
        wait: How long to wait for a locked database.  [default: 30]
        keep_all: Keep the scratch tables too.
        seed: The seed of every random draw.
        threads: Use this many threads.
        memory_limit: Spill to disk past this size.
        format: How results print. One of: table, csv, json.
    """

def fetch(
    name: str,
    *,
    source: str | PathLike[str] | None = None,
    cache: str | PathLike[str] | None = None,
) -> Path:
    """Return the ratings file of a MovieLens data set, downloading it unless the cache has it.

    `source` stands in for GroupLens: the data set's zip file, its unpacked folder, or a URL.
    The terms of use are in the README beside the file.
    """

def generate(
    kind: str,
    *,
    baskets: int | None = None,
    users: int | None = None,
    items: int | None = None,
    mean_length: float | None = None,
    length_skew: float | None = None,
    item_skew: float | None = None,
    patterns: int | None = None,
    pattern_length: float | None = None,
    groups: int | None = None,
    out: str | PathLike[str] | None = None,
    db: str | PathLike[str] | DuckDBPyConnection = 'robustsql.duckdb',
    run: str | int | None = None,
    replace: bool = False,
    allow_empty: bool = False,
    wait: float | None = None,
    keep_all: bool = False,
    seed: int = 0,
    threads: int | None = None,
    memory_limit: str | None = None,
    format: str = 'table',
) -> Run:
    """Make synthetic data of any size. KIND is `baskets` or `ratings`.

    Baskets are noisy copies of patterns of items. Ratings come from users in taste groups.
    The same options and seed give the same rows.

    Args:
        baskets: How many baskets. Default: 10000.
        users: How many users. Default: 1000.
        items: How many items to draw from. Default: 1000.
        mean_length: The mean items a basket, or ratings a user. Default: 10 for baskets, 100 for ratings.
        length_skew: How heavy the tail of lengths is. Default: 0 for baskets, 0.8 for ratings.
        item_skew: The exponent of item popularity; 0 is even. Default: 0 for baskets, 1.2 for ratings.
        patterns: How many patterns fill the baskets. Default: one an item.
        pattern_length: The mean items a pattern. Default: 4.
        groups: How many taste groups. Default: 8.
        out: Also write the data to this file.
        db: The workspace, where runs are kept.
        run: Name the run's schema.
        replace: Replace a run or an output file of the same name.
        allow_empty: Let an empty result replace a run whose result has rows.
        wait: How long to wait for a locked database.  [default: 30]
        keep_all: Keep the scratch tables too.
        seed: The seed of every random draw.
        threads: Use this many threads.
        memory_limit: Spill to disk past this size.
        format: How results print. One of: table, csv, json.
    """

def hide(
    source: object,
    *,
    hide: str | int | Iterable[str | int] = (),
    both_sides: bool = False,
    hide_rule: str | int | Iterable[str | int] = (),
    hide_itemset: str | int | Iterable[str | int] = (),
    method: str = 'thin',
    margin: float | str = 0,
    keep_col: str | int | Iterable[str | int] = (),
    also_by: str | int | Iterable[str | int] = (),
    group_by: str | int | None = None,
    after: str | PathLike[str] | Iterable[str | PathLike[str]] = (),
    out: str | PathLike[str] | None = None,
    dry_run: bool = False,
    allow_leaks: bool = False,
    basket_col: str | int | Iterable[str | int] = (),
    user_col: str | int | None = None,
    rating_col: str | int | None = None,
    time_col: str | int | None = None,
    not_rated: str | int | None = None,
    table: str | int | None = None,
    query: str | int | None = None,
    where: str | int | None = None,
    layout: str | None = None,
    item_col: str | int | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    header: str | None = None,
    skip_lines: int = 0,
    names: str | int | None = None,
    names_id_col: str | int | None = None,
    name_col: str | int | None = None,
    category_col: str | int | None = None,
    min_support: float | str | None = None,
    min_count: int | None = None,
    min_confidence: float | str | None = None,
    min_lift: float | None = None,
    max_length: int | None = None,
    max_itemsets: int = 10000000,
    max_rules: int = 20000000,
    engine: str = 'duckdb',
    spark: object = None,
    location: str | int | None = None,
    schema: str | int | None = None,
    db: str | PathLike[str] | DuckDBPyConnection = 'robustsql.duckdb',
    run: str | int | None = None,
    replace: bool = False,
    allow_empty: bool = False,
    wait: float | None = None,
    keep_all: bool = False,
    seed: int = 0,
    threads: int | None = None,
    memory_limit: str | None = None,
    format: str = 'table',
) -> Run:
    """Delete lines from baskets or ratings, so that chosen rules cannot be mined.

    The result is mined again to prove it. In ratings, an item stands for its like.

    Args:
        source: A file, a database or its URL, a DataFrame, or a DuckDB relation or connection.
        hide: Hide every rule with this item on its right.
        both_sides: With `hide`, also hide the rules with the item on the left.
        hide_rule: Hide a rule: 'a, b => c'.
        hide_itemset: Make an itemset infrequent: 'a, b'.
        method: cover makes the fewest edits, which show what was hidden. The last three can leak. One of: thin, cover, dcbs, dcds, dcis.
        margin: Also hide from a miner whose thresholds are lower by this share.
        keep_col: Write this column too. The proof covers it if it names the items.
        also_by: Write this column too, and hide from a miner who makes baskets by it.
        group_by: Write this column too, and hide from a miner who takes each of its values apart.
        after: A release that the recipient has already, or none.
        out: Write the sanitized data, in the source's shape. On Spark, a new folder.
        dry_run: Work out the edits and side effects, and write no file.
        allow_leaks: Write `out` even if a sensitive rule is still minable.
        basket_col: The basket's column, each of several that name it together, or none.
        user_col: The user's column.
        rating_col: The rating's column, or none for purchases.
        time_col: The column of the times, or none.
        not_rated: The value that means: no rating.
        table: The table, view or sheet to read.
        query: A SELECT on the source, to read instead.
        where: Read only rows that meet this condition.
        layout: A row per item, a list per row, a column per item, or items such as column=value. One of: long, baskets, wide, attributes.
        item_col: The item's column: a name or a position.
        separator: What parts the cells of a text file.
        encoding: The encoding of a text file.
        header: Whether a text file names its columns. One of: yes, no.
        skip_lines: Skip a text file's first lines.
        names: Look up the items' names and categories here.
        names_id_col: The item's column in `names`.
        name_col: The name's column, in `names` or else in the source.
        category_col: The category's column, likewise.
        min_support: The least share of baskets that hold a frequent itemset.
        min_count: The same, as a number of baskets.
        min_confidence: The least confidence of a rule.
        min_lift: The least lift of a rule.
        max_length: The most items in an itemset or a rule.
        max_itemsets: Refuse to find more itemsets.
        max_rules: Refuse to find more rules.
        engine: What runs the SQL. One of: duckdb, spark.
        spark: A Spark master, or Spark Connect (sc://).
        location: Where Spark writes the run's tables.
        schema: List them in this Spark schema.
        db: The workspace, where runs are kept.
        run: Name the run's schema.
        replace: Replace a run or an output file of the same name.
        allow_empty: Let an empty result replace a run whose result has rows.
        wait: How long to wait for a locked database.  [default: 30]
        keep_all: Keep the scratch tables too.
        seed: The seed of every random draw.
        threads: Use this many threads.
        memory_limit: Spill to disk past this size.
        format: How results print. One of: table, csv, json.
    """

def inject(
    source: object,
    *,
    out: str | PathLike[str] | None = None,
    spread: bool = False,
    shuffle_ids: bool | None = None,
    basket_col: str | int | Iterable[str | int] = (),
    user_col: str | int | None = None,
    rating_col: str | int | None = None,
    time_col: str | int | None = None,
    not_rated: str | int | None = None,
    table: str | int | None = None,
    query: str | int | None = None,
    where: str | int | None = None,
    layout: str | None = None,
    item_col: str | int | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    header: str | None = None,
    skip_lines: int = 0,
    names: str | int | None = None,
    names_id_col: str | int | None = None,
    name_col: str | int | None = None,
    category_col: str | int | None = None,
    attack: str | Iterable[str] = (),
    attack_size: float | str | Iterable[float | str] = ('5%',),
    filler_size: float | str | Iterable[float | str] = (),
    target: str | int | Iterable[str | int] = (),
    targets: int | None = None,
    intent: str | None = None,
    segment_item: str | int | Iterable[str | int] = (),
    selected_items: int = 5,
    selected_share: float | str = 1,
    filler_source: str | None = None,
    filler_rating: str | None = None,
    popular_share: float | str = '20%',
    noise: float = 0,
    user_shift: float = 0,
    target_shift: bool = False,
    popular_fillers: bool = False,
    vary_length: bool = False,
    profiles: str | PathLike[str] | None = None,
    max_fake_ratings: int = 1000000000,
    db: str | PathLike[str] | DuckDBPyConnection = 'robustsql.duckdb',
    run: str | int | None = None,
    replace: bool = False,
    allow_empty: bool = False,
    wait: float | None = None,
    keep_all: bool = False,
    seed: int = 0,
    threads: int | None = None,
    memory_limit: str | None = None,
    format: str = 'table',
) -> Run:
    """Add labelled fake profiles to a copy of the data, to test a system that lives elsewhere.

    Args:
        source: A file, a database or its URL, a DataFrame, or a DuckDB relation or connection.
        out: Write the attacked ratings here, and their labels beside them.
        spread: Share one attack's fake profiles out among all the targets.
        shuffle_ids: Deal all user ids out anew; `accounts` maps them back. By default, only where the real ids leave no gaps to hide the fakes in.
        basket_col: The basket's column, each of several that name it together, or none.
        user_col: The user's column.
        rating_col: The rating's column, or none for purchases.
        time_col: The column of the times, or none.
        not_rated: The value that means: no rating.
        table: The table, view or sheet to read.
        query: A SELECT on the source, to read instead.
        where: Read only rows that meet this condition.
        layout: A row per item, a list per row, a column per item, or items such as column=value. One of: long, baskets, wide, attributes.
        item_col: The item's column: a name or a position.
        separator: What parts the cells of a text file.
        encoding: The encoding of a text file.
        header: Whether a text file names its columns. One of: yes, no.
        skip_lines: Skip a text file's first lines.
        names: Look up the items' names and categories here.
        names_id_col: The item's column in `names`.
        name_col: The name's column, in `names` or else in the source.
        category_col: The category's column, likewise.
        attack: How fake profiles are built. The default is average. One of: random, average, bandwagon, segment, popular, love-hate, reverse-bandwagon.
        attack_size: Fake profiles per target, as a share of the real users.
        filler_size: Fillers per profile, as a share of all items. The default is 5%, but in an audit or on purchases no more than the mean real profile.
        target: An item to attack.
        targets: Or draw this many items to attack.
        intent: Promote the target or demote it. Attacks push where they can. One of: push, nuke.
        segment_item: An item of the segment. Without any, one is proposed for each target.
        selected_items: The items of a bandwagon or of a proposed segment.
        selected_share: The chance that a profile holds each of those items.
        filler_source: Draw fillers from all items, the popular or the obscure; or copy a real user's profile. One of: all, popular, obscure, copied.
        filler_rating: Rate fillers around the global mean or the item's, low, or at one end of the scale. One of: global, item, low, taste, top, bottom.
        popular_share: The most rated items, from which the popular attack draws.
        noise: Camouflage: noise on each rating, in standard deviations of all ratings.
        user_shift: Camouflage: a random offset per profile, in the same unit.
        target_shift: Camouflage: rate the target one step short of the end.
        popular_fillers: Camouflage: draw fillers by their popularity.
        vary_length: Camouflage: vary profiles' lengths as real ones do.
        profiles: Your own fake profiles (user, item, rating), with a target_id for many targets.
        max_fake_ratings: Refuse to draw more fake ratings.
        db: The workspace, where runs are kept.
        run: Name the run's schema.
        replace: Replace a run or an output file of the same name.
        allow_empty: Let an empty result replace a run whose result has rows.
        wait: How long to wait for a locked database.  [default: 30]
        keep_all: Keep the scratch tables too.
        seed: The seed of every random draw.
        threads: Use this many threads.
        memory_limit: Spill to disk past this size.
        format: How results print. One of: table, csv, json.
    """

def mine(
    source: object,
    *,
    rules: bool = True,
    kind: str = 'frequent',
    top_k: int | None = None,
    non_redundant: bool = False,
    max_p_value: float | str | None = None,
    correction: str = 'holm',
    basket_col: str | int | Iterable[str | int] = (),
    user_col: str | int | None = None,
    rating_col: str | int | None = None,
    time_col: str | int | None = None,
    not_rated: str | int | None = None,
    table: str | int | None = None,
    query: str | int | None = None,
    where: str | int | None = None,
    layout: str | None = None,
    item_col: str | int | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    header: str | None = None,
    skip_lines: int = 0,
    names: str | int | None = None,
    names_id_col: str | int | None = None,
    name_col: str | int | None = None,
    category_col: str | int | None = None,
    group_by: str | int | None = None,
    by_category: bool = False,
    ignore: str | int | Iterable[str | int] = (),
    in_antecedent: str | int | Iterable[str | int] = (),
    in_consequent: str | int | Iterable[str | int] = (),
    not_in_antecedent: str | int | Iterable[str | int] = (),
    not_in_consequent: str | int | Iterable[str | int] = (),
    min_antecedent: int | None = None,
    max_antecedent: int | None = None,
    min_consequent: int | None = None,
    max_consequent: int | None = None,
    min_support: float | str | None = None,
    min_count: int | None = None,
    min_confidence: float | str | None = None,
    min_lift: float | None = None,
    max_length: int | None = None,
    max_itemsets: int = 10000000,
    max_rules: int = 20000000,
    engine: str = 'duckdb',
    spark: object = None,
    location: str | int | None = None,
    schema: str | int | None = None,
    db: str | PathLike[str] | DuckDBPyConnection = 'robustsql.duckdb',
    run: str | int | None = None,
    replace: bool = False,
    allow_empty: bool = False,
    wait: float | None = None,
    keep_all: bool = False,
    seed: int = 0,
    threads: int | None = None,
    memory_limit: str | None = None,
    format: str = 'table',
) -> Run:
    """Find the itemsets that many baskets hold, and the association rules among them.

    With no thresholds it chooses some, and says which. Ratings are mined as likes and dislikes.

    Args:
        source: A file, a database or its URL, a DataFrame, or a DuckDB relation or connection.
        rules: Make rules from the itemsets.
        kind: Which itemsets to list. One of: frequent, closed, maximal.
        top_k: Find the support that gives this many rules (itemsets, with `rules=False`).
        non_redundant: Drop a rule if a more general one is as confident.
        max_p_value: Test each rule, and keep it if its adjusted p-value is at most this.
        correction: How p-values are adjusted. One of: holm, bonferroni, fdr, none.
        basket_col: The basket's column, each of several that name it together, or none.
        user_col: The user's column.
        rating_col: The rating's column, or none for purchases.
        time_col: The column of the times, or none.
        not_rated: The value that means: no rating.
        table: The table, view or sheet to read.
        query: A SELECT on the source, to read instead.
        where: Read only rows that meet this condition.
        layout: A row per item, a list per row, a column per item, or items such as column=value. One of: long, baskets, wide, attributes.
        item_col: The item's column: a name or a position.
        separator: What parts the cells of a text file.
        encoding: The encoding of a text file.
        header: Whether a text file names its columns. One of: yes, no.
        skip_lines: Skip a text file's first lines.
        names: Look up the items' names and categories here.
        names_id_col: The item's column in `names`.
        name_col: The name's column, in `names` or else in the source.
        category_col: The category's column, likewise.
        group_by: Mine each value of this column, or of an expression in brackets, apart.
        by_category: Mine the items' categories in place of the items.
        ignore: Leave this item out.
        in_antecedent: The left holds one of these.
        in_consequent: The right holds one of these.
        not_in_antecedent: The left holds none of these.
        not_in_consequent: The right holds none of these.
        min_antecedent: The fewest items on the left.
        max_antecedent: The most items on the left.
        min_consequent: The fewest items on the right.
        max_consequent: The most items on the right.
        min_support: The least share of baskets that hold a frequent itemset.
        min_count: The same, as a number of baskets.
        min_confidence: The least confidence of a rule.
        min_lift: The least lift of a rule.
        max_length: The most items in an itemset or a rule.
        max_itemsets: Refuse to find more itemsets.
        max_rules: Refuse to find more rules.
        engine: What runs the SQL. One of: duckdb, spark.
        spark: A Spark master, or Spark Connect (sc://).
        location: Where Spark writes the run's tables.
        schema: List them in this Spark schema.
        db: The workspace, where runs are kept.
        run: Name the run's schema.
        replace: Replace a run or an output file of the same name.
        allow_empty: Let an empty result replace a run whose result has rows.
        wait: How long to wait for a locked database.  [default: 30]
        keep_all: Keep the scratch tables too.
        seed: The seed of every random draw.
        threads: Use this many threads.
        memory_limit: Spill to disk past this size.
        format: How results print. One of: table, csv, json.
    """

def recommend(
    source: object,
    *,
    model: str | PathLike[str] | Callable[..., object] = 'rules',
    user: str | int | Iterable[str | int] = (),
    profile: str | Iterable[str] = (),
    cart: str | int | Iterable[str | int] = (),
    carts: object = None,
    top: int = 10,
    explain: bool = True,
    basket_col: str | int | Iterable[str | int] = (),
    user_col: str | int | None = None,
    rating_col: str | int | None = None,
    time_col: str | int | None = None,
    not_rated: str | int | None = None,
    table: str | int | None = None,
    query: str | int | None = None,
    where: str | int | None = None,
    layout: str | None = None,
    item_col: str | int | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    header: str | None = None,
    skip_lines: int = 0,
    names: str | int | None = None,
    names_id_col: str | int | None = None,
    name_col: str | int | None = None,
    category_col: str | int | None = None,
    ignore: str | int | Iterable[str | int] = (),
    defence: str | Iterable[str] = (),
    paper: bool = False,
    neighbors: int | None = None,
    penalty: float = 25,
    min_similarity: float | None = None,
    significance: int | None = None,
    shrinkage: float | None = None,
    min_support: float | str | None = None,
    min_count: int | None = None,
    min_confidence: float | str = 0,
    min_lift: float | None = None,
    max_length: int | None = None,
    top_rules: int | None = None,
    rules_per_antecedent: int | None = None,
    segments: int = 30,
    segment_neighbors: int = 10,
    iterations: int | None = None,
    min_membership: float = 2,
    engine: str = 'duckdb',
    spark: object = None,
    location: str | int | None = None,
    schema: str | int | None = None,
    db: str | PathLike[str] | DuckDBPyConnection = 'robustsql.duckdb',
    run: str | int | None = None,
    replace: bool = False,
    allow_empty: bool = False,
    wait: float | None = None,
    keep_all: bool = False,
    seed: int = 0,
    threads: int | None = None,
    memory_limit: str | None = None,
    format: str = 'table',
) -> Run:
    """Recommend items to users, or for a profile or cart given on the spot, and say why.

    Args:
        source: A file, a database or its URL, a DataFrame, or a DuckDB relation or connection.
        model: The recommender. One of: rules, knn, item-knn, popular, kmeans, plsa, slim.
        user: Recommend to this user or basket (default: all).
        profile: Recommend to a new user, who gave this rating.
        cart: Recommend for a new basket, which holds this item.
        carts: Recommend for each cart in this file, of rows (cart_id, item_id).
        top: How many items each list holds at most.
        explain: Give the reasons for each recommendation.
        basket_col: The basket's column, each of several that name it together, or none.
        user_col: The user's column.
        rating_col: The rating's column, or none for purchases.
        time_col: The column of the times, or none.
        not_rated: The value that means: no rating.
        table: The table, view or sheet to read.
        query: A SELECT on the source, to read instead.
        where: Read only rows that meet this condition.
        layout: A row per item, a list per row, a column per item, or items such as column=value. One of: long, baskets, wide, attributes.
        item_col: The item's column: a name or a position.
        separator: What parts the cells of a text file.
        encoding: The encoding of a text file.
        header: Whether a text file names its columns. One of: yes, no.
        skip_lines: Skip a text file's first lines.
        names: Look up the items' names and categories here.
        names_id_col: The item's column in `names`.
        name_col: The name's column, in `names` or else in the source.
        category_col: The category's column, likewise.
        ignore: Leave this item out.
        defence: Learn without the users that detect flags. One of: filter.
        paper: Use the robustness paper's settings, for models and attacks.
        neighbors: kNN, slim: how many neighbors predict each item (default: 20, or 64 for slim).
        penalty: slim: the ridge penalty, to which each neighbor's count is added.
        min_similarity: The least similarity of a neighbor (default: 0.01; paper: 0.1).
        significance: Scale down a similarity that rests on fewer shared ratings (default: 100; paper: 0).
        shrinkage: Add this much neutral evidence to each estimate (default: 10 for kNN, 30 for segments, 5 for capped rules; paper: 0).
        min_support: Rules: the least support (default: chosen to suit the data).
        min_count: Rules: the least support, as a count.
        min_confidence: Rules: the least confidence.
        min_lift: Rules: the least lift.
        max_length: Rules: the most items in a rule (default: 3, or 2 on purchases; paper: any).
        top_rules: Rules: keep this many, by highest lift (default: 6000, unless capped as below).
        rules_per_antecedent: Rules: keep this many of each antecedent's strongest (default: 50 on purchases).
        segments: k-means, PLSA: how many segments of users to find.
        segment_neighbors: k-means, PLSA: how many segments predict each item.
        iterations: k-means, PLSA: the most iterations (default: 10, or 20 for PLSA).
        min_membership: PLSA: a member's Pr(user | segment) is above this many times 1/users.
        engine: What runs the SQL. One of: duckdb, spark.
        spark: A Spark master, or Spark Connect (sc://).
        location: Where Spark writes the run's tables.
        schema: List them in this Spark schema.
        db: The workspace, where runs are kept.
        run: Name the run's schema.
        replace: Replace a run or an output file of the same name.
        allow_empty: Let an empty result replace a run whose result has rows.
        wait: How long to wait for a locked database.  [default: 30]
        keep_all: Keep the scratch tables too.
        seed: The seed of every random draw.
        threads: Use this many threads.
        memory_limit: Spill to disk past this size.
        format: How results print. One of: table, csv, json.
    """

def report(
    run: Run | str = 'latest',
    *,
    out: str | PathLike[str] | None = None,
    charts: str | PathLike[str] | None = None,
    replace: bool = False,
    db: str | PathLike[str] | duckdb.DuckDBPyConnection = ...,
    wait: float | None = None,
) -> Path:
    """Write a run's report as one HTML file, by default RUN.html, and return its path.

    `charts` names a folder that also gets each chart, as SVG and as PNG.
    """

def reproduce(
    paper: str,
    source: str | PathLike[str] | None = None,
    *,
    quick: bool = False,
    targets: int | None = None,
    out: str | PathLike[str] | None = None,
    db: str | PathLike[str] | DuckDBPyConnection = 'robustsql.duckdb',
    run: str | int | None = None,
    replace: bool = False,
    allow_empty: bool = False,
    wait: float | None = None,
    keep_all: bool = False,
    seed: int = 0,
    threads: int | None = None,
    memory_limit: str | None = None,
    format: str = 'table',
) -> Run:
    """Repeat a paper's experiments, and set our figures beside its own.

    PAPER is `robustness` or `hiding`. The first reads MovieLens 100K from SOURCE, or fetches it,
    and takes minutes without `quick=True`.

    Args:
        source: A file, a database or its URL, a DataFrame, or a DuckDB relation or connection.
        quick: Run a smaller version of each experiment.
        targets: Robustness: items to attack (default: 25; the paper: 50).
        out: Also write the report, with its charts, as HTML.
        db: The workspace, where runs are kept.
        run: Name the run's schema.
        replace: Replace a run or an output file of the same name.
        allow_empty: Let an empty result replace a run whose result has rows.
        wait: How long to wait for a locked database.  [default: 30]
        keep_all: Keep the scratch tables too.
        seed: The seed of every random draw.
        threads: Use this many threads.
        memory_limit: Spill to disk past this size.
        format: How results print. One of: table, csv, json.
    """

def run(
    path: str | PathLike[str],
    **overrides: object,
) -> Run:
    """Run the command that a TOML file describes. Keywords take the place of the file's values.
    """

def to_mlxtend(
    run: Run,
    table: Literal['itemsets', 'rules'] = 'rules',
) -> pandas.DataFrame:
    """A mine run's itemsets or rules, with mlxtend's column names and frozensets.
    """
