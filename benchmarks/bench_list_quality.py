"""NDCG@10 of the default models, beside EASE at its best penalty on the same split"""

from unittest.mock import patch

import numpy as np
import pandas as pd
from scipy.linalg import lapack

import robustsql
from benchmarks.harness import data_folder
from examples.matrices import holdings, ids_in
from robustsql.commands import evaluate
from robustsql.recommending import MODELS
from tests.scratch import fresh_path

PENALTIES = (10, 30, 100, 300, 1000)
TOP = 10
RETAIL = "online-retail/online_retail.csv.gz"
SALES = "Quantity > 0 and InvoiceNo not like 'C%'"
PURCHASES = {
    "Groceries": ("groceries/groceries.csv", {}),
    "MovieLens 100K as purchases": ("ml-100k/u.data", {"rating_col": "none"}),
    "Online Retail, by invoice": (RETAIL, {"where": SALES}),
    "Online Retail, by customer": (RETAIL, {"where": SALES, "user_col": "CustomerID"}),
    "Online Retail, November's invoices": (
        RETAIL,
        {"where": f"{SALES} and InvoiceDate < '2011-12-01'", "test_from": "2011-11-01"},
    ),
    "Amazon Beauty, one fold": ("attacks/beauty-gan.csv.gz", {}),
}


def ease_with(penalty):
    """As examples/ease.py, in single precision and with only the lists returned, to save time."""

    def ease(train, profiles):
        items = ids_in(train.item_id)
        _, held = holdings(train, items)
        users, asked = holdings(profiles, items)
        gram = (held.T @ held).astype(np.float32).toarray()
        gram[np.diag_indices_from(gram)] += penalty
        upper, _ = lapack.spotri(lapack.spotrf(gram, overwrite_a=True)[0], overwrite_c=True)
        scores = -(asked.astype(np.float32) @ (upper + upper.T)) / np.diag(upper)
        scores[asked.nonzero()] = -np.inf
        best = np.argpartition(-scores, TOP)[:, :TOP]
        return pd.DataFrame(
            {
                "user_id": users.repeat(TOP),
                "item_id": items[best.ravel()],
                "score": np.take_along_axis(scores, best, axis=1).ravel(),
            }
        )

    ease.__name__ = f"ease_{penalty}"
    return ease


def purchases_row(label):
    path, options = PURCHASES[label]
    models = ["slim", "rules", *map(ease_with, PENALTIES)]
    # EASE takes most of a minute for each fit of 12,000 items.
    with patch.object(
        evaluate, "TRAINING_ROWS", 1 if "one fold" in label else evaluate.TRAINING_ROWS
    ):
        run = robustsql.evaluate(data_folder() / path, model=models, db=fresh_path(), **options)
    accuracy = run.table("accuracy").set_index("model")
    ndcg = accuracy.ndcg
    best = ndcg.filter(like="ease").idxmax()
    ours = [f"{ndcg[name]:.3f} ({ndcg[name] / ndcg[best]:.0%})" for name in ("slim", "rules")]
    cells = [f"{accuracy.users.max():,}", f"{ndcg[best]:.3f} ({best[5:]})", *ours]
    return f"| {label} | {' | '.join(cells)} | {ndcg.popular:.3f} |"


def report():
    print("| Purchases | Lists | EASE (penalty) | `slim` (of EASE) | `rules` | `popular` |")
    print("|---|--:|--:|--:|--:|--:|")
    for label in PURCHASES:
        print(purchases_row(label), flush=True)
    run = robustsql.evaluate(data_folder() / "ml-100k/u.data", model=list(MODELS), db=fresh_path())
    ndcg = run.table("accuracy").set_index("model").ndcg.sort_values(ascending=False)
    print("\n| MovieLens 100K's ratings | NDCG | Of `popular` |\n|---|--:|--:|")
    for model, value in ndcg.items():
        print(f"| `{model}` | {value:.3f} | {value / ndcg.popular:.0%} |")
