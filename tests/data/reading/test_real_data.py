"""Every real data set loads with no options, and with the counts that its makers publish."""

import pytest

from robustsql.data.ratings import Scale
from robustsql.data.reading import load_either, load_ratings, load_side_file
from tests.data.loading import Options, RatingOptions, baskets, fetch, ratings, workspace


@pytest.mark.parametrize(
    ("name", "count", "items"),
    [
        ("groceries/groceries.csv", 9835, 169),
        ("bread-basket/BreadBasket_DMS.csv", 9531, 95),
        ("online-retail/online_retail.csv.gz", 25_900, 4070),
        ("fimi/retail.dat", 88_162, 16_470),
        ("fimi/T10I4D100K.dat", 100_000, 870),
        ("fimi/chess.dat", 3196, 75),
        ("fimi/mushroom.dat", 8124, 119),
    ],
)
def test_baskets(data, name, count, items):
    with workspace() as sql:
        loaded = load_either(sql, Options(data / name))
        counts = f"select count(distinct basket_id), count(distinct item_id) from {loaded.lines}"
        assert fetch(sql, counts) == [(count, items)]
        assert loaded.count == count


@pytest.mark.parametrize(
    ("name", "count", "users", "scale"),
    [
        ("ml-100k/u.data", 100_000, 943, Scale(1, 1, 5, 1)),
        ("ml-1m-part/ratings.dat.gz", 487_650, 2999, Scale(1, 1, 5, 1)),
        ("ml-latest-small/ratings.csv", 100_004, 671, Scale(10, 5, 50, 5)),
    ],
)
def test_movielens_is_known_for_ratings(data, name, count, users, scale):
    with workspace() as sql:
        loaded = load_either(sql, Options(data / name))
    assert (loaded.table.rows, loaded.users.rows, loaded.scale) == (count, users, scale)
    assert loaded.has_times


def test_book_crossing(data):
    path = data / "book-crossing/BX-Book-Ratings.part.csv"
    zeros = sum(line.endswith(b';"0"') for line in path.read_bytes().splitlines())

    every, rated = ratings(path), ratings(path, not_rated=0)

    assert len(every.content) == 39_268
    assert {("43842", "0739432540"), ("48821", '"8804501367"')} <= set(every.content)
    assert "--not-rated 0" in every.notes
    assert len(rated.content) == 39_268 - zeros
    assert rated.result.scale == Scale(1, 1, 10, 1)


def test_amazon_profiles_and_labels(data):
    folder = data / "amazon-spam"
    with workspace() as sql:
        loaded = load_ratings(sql, RatingOptions(folder / "profiles.txt"))
        labels = load_side_file(sql, folder / "labels.txt", ["user_id", "label"], "labels")
        colluders = f"select count(*) from {labels} join users using (user_id) where label"
        assert (loaded.users.rows, fetch(sql, colluders)) == (4902, [(1907,)])
        assert fetch(sql, "select sum(rows) from dropped_rows") == [(248,)]


def test_placeholder_items_can_be_ignored(data):
    loaded = baskets(data / "bread-basket/BreadBasket_DMS.csv", ignore="NONE")
    assert loaded.result.count == 9531
    assert not any("NONE" in items for items in loaded.content.values())


@pytest.mark.parametrize(
    ("name", "lookup", "named"),
    [
        ("ml-100k/u.data", "u.item", ("543", "Misérables, Les (1995)", None)),
        (
            "ml-latest-small/ratings.csv",
            "movies.csv",
            ("5", "Father of the Bride Part II (1995)", "Comedy"),
        ),
    ],
)
def test_movie_titles(data, name, lookup, named):
    with workspace() as sql:
        loaded = load_ratings(sql, RatingOptions(data / name, names=(data / name).parent / lookup))
        assert loaded.names.rows == loaded.items.rows
        assert named in fetch(sql, "from item_names")
