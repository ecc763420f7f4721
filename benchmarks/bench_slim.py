"""`slim`, beside EASE in NumPy and ALS from `implicit`: fitting, and ten items for everyone."""

from functools import partial

import duckdb
import numpy as np
import pandas as pd
import scipy.sparse

import robustsql
from benchmarks.basket_inputs import generated, groceries, online_retail
from benchmarks.harness import Contest, Peer, data_folder
from tests.scratch import fresh_path

TOP = 10
PENALTIES = (10, 25, 50, 100, 200, 400, 1000)
TEST_SHARE = 0.2
USERS_AT_ONCE = 2000
LARGE = {"baskets": 500_000, "items": 100_000, "mean_length": 20}


def matrix_in(path):
    with duckdb.connect(path, read_only=True) as connection:
        lines = connection.sql("select basket_id, item_id from lines").df()
    baskets, items = (pd.factorize(lines[column])[0] for column in lines)
    return scipy.sparse.csr_matrix((np.ones(len(lines), "f4"), (baskets, items)))


def ease_weights(gram, penalty):
    inverse = np.linalg.inv(gram + penalty * np.eye(len(gram), dtype="f4"))
    weights = inverse / -np.diag(inverse)
    np.fill_diagonal(weights, 0)
    return weights


def top_columns(held, weights):
    lists = []
    for start in range(0, held.shape[0], USERS_AT_ONCE):
        some = held[start : start + USERS_AT_ONCE]
        losses = -(some @ weights)
        losses[some.nonzero()] = np.inf
        best = np.argpartition(losses, TOP)[:, :TOP]
        lists.append(np.take_along_axis(best, np.take_along_axis(losses, best, 1).argsort(), 1))
    return np.vstack(lists)


def ease(path):
    held = matrix_in(path)
    return top_columns(held, ease_weights((held.T @ held).toarray(), 50))


def als(path):
    from implicit.als import AlternatingLeastSquares

    held = matrix_in(path)
    model = AlternatingLeastSquares()
    model.fit(held, show_progress=False)
    return model.recommend(np.arange(held.shape[0]), held, N=TOP)[0]


def serves_as_many(run, lists):
    """Different models give different lists. `report` compares their quality."""
    served = len(run.table("recommendations").query("rank == 1"))
    assert served > 0.95 * len(lists), (served, len(lists))


def contests():
    # The peers give no reasons.
    options = {"table": "lines", "model": "slim", "explain": False}
    retail = online_retail()
    peer = Peer("EASE in NumPy", partial(ease, retail), serves_as_many, target=1)
    yield Contest("Online Retail", "recommend", retail, options, [peer])
    yield Contest(
        "Online Retail, with reasons", "recommend", retail, options | {"explain": True}, [peer]
    )
    large = generated(**LARGE)
    peer = Peer("implicit's ALS", partial(als, large), serves_as_many, target=2)
    yield Contest("10M purchases of 100,000 items", "recommend", large, options, [peer])


def purchases():
    """Each set's name, and its rows of (user_id, item_id), with `is_test` where that is fixed."""
    data = data_folder()
    retail = pd.read_csv(data / "online-retail/online_retail.csv.gz", dtype=str)
    retail = retail[~retail.InvoiceNo.str.startswith("C")].assign(item_id=retail.StockCode)
    month = pd.to_datetime(retail.InvoiceDate).dt.strftime("%Y-%m")
    invoices = retail.assign(user_id=retail.InvoiceNo)
    yield "Online Retail, by invoice", invoices
    yield (
        "Online Retail, by customer",
        retail.assign(user_id=retail.CustomerID).dropna(subset="user_id"),
    )
    yield "Online Retail, November", invoices.assign(is_test=month == "2011-11")[month <= "2011-11"]
    columns = ["user_id", "item_id"]
    yield (
        "MovieLens 100K",
        pd.read_csv(data / "ml-100k/u.data", sep="\t", names=columns, usecols=[0, 1]),
    )
    with duckdb.connect(groceries()) as connection:
        yield "Groceries", connection.sql("select basket_id as user_id, item_id from lines").df()
    yield "Amazon Beauty", pd.read_csv(data / "attacks/beauty-gan.csv.gz")


def split(rows, draw):
    """The training rows, and the known and the hidden rows of the test users, all by numbers."""
    lines = pd.DataFrame({name: pd.factorize(rows[name])[0] for name in ("user_id", "item_id")})
    is_drawn = draw.random(lines.user_id.max() + 1)[lines.user_id] < TEST_SHARE
    lines["is_test"] = rows.is_test.to_numpy() if "is_test" in rows else is_drawn
    lines = lines.drop_duplicates(["user_id", "item_id"]).sample(frac=1, random_state=draw)
    is_test = lines.pop("is_test")
    tests = lines[is_test & (lines.groupby("user_id").item_id.transform("size") > 1)]
    tests = tests.assign(user_id=pd.factorize(tests.user_id)[0])
    users = tests.groupby("user_id").item_id
    is_hidden = users.cumcount() < users.transform("size") * TEST_SHARE
    return lines[~is_test], tests[~is_hidden], tests[is_hidden]


def ndcg(lists, hidden):
    """`lists` has rows of (user_id, item_id, rank). A user with no list counts as 0."""
    gains = 1 / np.log2(np.arange(TOP) + 2)
    hits = lists.merge(hidden)
    ideals = np.cumsum(gains)[np.minimum(np.bincount(hidden.user_id), TOP) - 1]
    return (gains[hits["rank"] - 1] / ideals[hits.user_id]).sum() / len(ideals)


def best_ease(train, known, hidden, penalties=PENALTIES):
    width = 1 + max(each.item_id.max() for each in (train, known))
    held, asked = (
        scipy.sparse.csr_matrix(
            (np.ones(len(each), "f4"), (each.user_id, each.item_id)),
            shape=(each.user_id.max() + 1, width),
        )
        for each in (train, known)
    )
    gram = (held.T @ held).toarray()

    def quality(penalty):
        best = top_columns(asked, ease_weights(gram, penalty))
        users, places = np.indices(best.shape).reshape(2, -1)
        lists = pd.DataFrame({"user_id": users, "item_id": best.ravel(), "rank": places + 1})
        return ndcg(lists, hidden)

    return max((quality(penalty), penalty) for penalty in penalties)


def ours(model, train, known, hidden):
    run = robustsql.recommend(train, model=model, carts=known, explain=False, db=fresh_path())
    return ndcg(run.table("recommendations"), hidden)


def report():
    print("\n| NDCG@10 | `popular` | `rules` | `slim` | EASE (its best penalty) |")
    print("|---|--:|--:|--:|--:|")
    for name, rows in purchases():
        parts = split(rows, np.random.default_rng(0))
        best, penalty = best_ease(*parts)
        found = (ours(model, *parts) for model in ("popular", "rules", "slim"))
        cells = " | ".join(f"{each:.3f} ({each / best:.1%})" for each in found)
        print(f"| {name} | {cells} | {best:.3f} ({penalty}) |", flush=True)
