"""Mining, from a table in a DuckDB file to a result that can be queried."""

import csv
import math
from fractions import Fraction
from functools import partial
from itertools import pairwise

import duckdb
import fim
import numpy as np
import pandas as pd
import rusket
import scipy.sparse
from mlxtend import frequent_patterns

import robustsql
from benchmarks import basket_inputs
from benchmarks.harness import Contest, Peer, data_folder, through_python
from tests.scratch import fresh_path

# How many times as fast as PyFIM and as rusket we aim to be.
LARGE, SPARSE, DENSE = (2, 2), (1, 1), (1, None)


def pulled(path, query):
    with duckdb.connect(path, read_only=True) as connection:
        return connection.sql(query).fetchnumpy()


def as_lists(path):
    """One sort and a slice per basket: several times quicker than fetching DuckDB's lists."""
    lines = pulled(path, "select basket_id, item_id from lines order by basket_id")
    baskets, items = lines["basket_id"], lines["item_id"].tolist()
    cuts = [0, *(np.flatnonzero(baskets[1:] != baskets[:-1]) + 1).tolist(), len(items)]
    return [items[start:end] for start, end in pairwise(cuts)]


def as_matrix(path):
    lines = pulled(path, "select basket_id, item_id from lines")
    rows, _ = pd.factorize(lines["basket_id"])
    columns, items = pd.factorize(lines["item_id"])
    return scipy.sparse.csr_matrix((np.ones(len(rows), bool), (rows, columns))), items


def pyfim(path, support, confidence):
    baskets = as_lists(path)
    count = -math.ceil(support * len(baskets))
    if confidence is None:
        # PyFIM leaves out the itemsets that every basket holds, so those are not compared.
        return {"itemsets": fim.fpgrowth(baskets, target="s", supp=count, report="a")}
    rules = fim.fpgrowth(baskets, "r", supp=count, conf=100 * confidence, report="acl", mode="o")
    return {"rules": rules}


def rusket_fpgrowth(path, support, confidence):
    matrix, items = as_matrix(path)
    names = [str(item) for item in items]
    itemsets = rusket.fpgrowth(matrix, float(support), use_colnames=True, column_names=names)
    if confidence is None:
        return {"itemsets": itemsets}
    return {"rules": rusket.association_rules(itemsets, matrix.shape[0], min_threshold=confidence)}


def mlxtend_fpgrowth(path, support, confidence):
    matrix, items = as_matrix(path)
    one_hot = pd.DataFrame(matrix.toarray(), columns=items, copy=False)
    itemsets = frequent_patterns.fpgrowth(one_hot, float(support), use_colnames=True)
    if confidence is None:
        return {"itemsets": itemsets}
    rules = frequent_patterns.association_rules(itemsets, len(one_hot), min_threshold=confidence)
    return {"rules": rules}


def named(items):
    return frozenset(map(str, items))


def check(run, answer):
    baskets = run.table("thresholds").baskets[0]
    ((kind, found),) = answer.items()
    table = run.table(kind)
    is_pyfim = isinstance(found, list)
    if kind == "itemsets":
        ours = dict(zip(map(named, table["items"]), table["count"], strict=True))
        if not is_pyfim:
            found = zip(found["itemsets"], (found["support"] * baskets).round(), strict=True)
        theirs = {named(items): count for items, count in found}
        ours, theirs = ({s: n for s, n in each.items() if n < baskets} for each in (ours, theirs))
    else:
        sides = zip(map(named, table.antecedent), map(named, table.consequent), strict=True)
        ours = dict(zip(sides, table["count"], strict=True))
        if is_pyfim:
            # PyFIM also makes rules with nothing on the left.
            theirs = {(named(left), named([right])): n for right, left, n, *_ in found if left}
        else:
            sides = zip(map(named, found.antecedents), map(named, found.consequents), strict=True)
            theirs = dict(zip(sides, (found["support"] * baskets).round(), strict=True))
    assert ours == theirs, f"{len(ours)} {kind} against {len(theirs)}"


def peers_for(path, support, aims, confidence, with_mlxtend):
    pyfim_aim, rusket_aim = aims
    job = (path, Fraction(support[:-1]) / 100, confidence)
    peers = [
        Peer("PyFIM", partial(pyfim, *job), check, pyfim_aim),
        Peer("rusket", partial(rusket_fpgrowth, *job), check, rusket_aim),
    ]
    if with_mlxtend:
        peers.append(Peer("mlxtend", partial(mlxtend_fpgrowth, *job), check, 10))
    return peers


def itemsets_contest(name, path, support, aims, with_mlxtend=False):
    peers = peers_for(path, support, aims, None, with_mlxtend)
    options = {"min_support": support, "rules": False}
    return Contest(f"{name}, {support}, itemsets", "mine", path, options, peers)


def rules_contests(name, path, support, aims, confidence, with_mlxtend=False):
    """PyFIM makes only the rules with one item on the right, so it meets a run that does too."""
    pyfim_peer, *others = peers_for(path, support, aims, confidence, with_mlxtend)
    label = f"{name}, {support}, rules"
    options = {"min_support": support, "min_confidence": confidence}
    yield Contest(label, "mine", path, options, others)
    single = {**options, "max_consequent": 1}
    yield Contest(f"{label} with one item on the right", "mine", path, single, [pyfim_peer])


def large_contests(confidence):
    """Real baskets, repeated to 10 million lines."""
    for name, real, support in [
        ("retail", basket_inputs.fimi("retail"), "0.05%"),
        ("Online Retail", basket_inputs.online_retail(), "0.3%"),
        ("T10I4D100K", basket_inputs.fimi("T10I4D100K"), "0.05%"),
    ]:
        label = f"{name}, 10M lines"
        in_order = basket_inputs.repeated(real)
        yield itemsets_contest(label, in_order, support, LARGE)
        yield from rules_contests(label, in_order, support, LARGE, confidence)
        for form, is_shuffled, has_text_ids in [
            ("text ids", False, True),
            ("shuffled", True, False),
            ("shuffled text ids", True, True),
        ]:
            path = basket_inputs.repeated(real, is_shuffled=is_shuffled, has_text_ids=has_text_ids)
            yield itemsets_contest(f"{label}, {form}", path, support, LARGE)
    lines = basket_inputs.from_columns
    for name, real, support in [
        ("Groceries", basket_inputs.groceries(), "0.1%"),
        ("Bread Basket", lines("bread-basket/BreadBasket_DMS.csv", "Transaction", "Item"), "0.1%"),
        ("Amazon Beauty", lines("attacks/beauty-gan.csv.gz", "user_id", "item_id"), "0.05%"),
        ("ml-latest-small", lines("ml-latest-small/ratings.csv", "userId", "movieId"), "8%"),
    ]:
        yield itemsets_contest(f"{name}, 10M lines", basket_inputs.repeated(real), support, LARGE)


def contests():
    fimi = basket_inputs.fimi
    groceries, online_retail = basket_inputs.groceries(), basket_inputs.online_retail()
    # The peers compare floats, so no rule may meet the confidence exactly.
    confidence = 0.500001
    yield itemsets_contest("retail", fimi("retail"), "0.1%", SPARSE, with_mlxtend=True)
    shuffled = basket_inputs.shuffled_fimi("retail")
    yield itemsets_contest("retail, shuffled text ids", shuffled, "0.1%", SPARSE)
    yield from rules_contests("retail", fimi("retail"), "0.025%", SPARSE, confidence)
    yield itemsets_contest("T10I4D100K", fimi("T10I4D100K"), "0.1%", SPARSE, with_mlxtend=True)
    yield from rules_contests("T10I4D100K", fimi("T10I4D100K"), "0.1%", SPARSE, confidence)
    yield from rules_contests("Groceries", groceries, "0.1%", SPARSE, confidence, True)
    yield from rules_contests("Online Retail", online_retail, "0.5%", SPARSE, confidence, True)
    yield from large_contests(confidence)
    yield itemsets_contest("chess", fimi("chess"), "60%", DENSE, with_mlxtend=True)
    yield from rules_contests("chess", fimi("chess"), "80%", DENSE, 0.900001, with_mlxtend=True)
    yield itemsets_contest("mushroom", fimi("mushroom"), "10%", DENSE, with_mlxtend=True)

    retail = {"min_support": "0.025%"}
    yield Contest(
        "retail, 0.025%, rules, from its text file",
        "mine",
        data_folder() / "fimi/retail.dat",
        retail,
    )
    full = Contest("", "mine", fimi("retail"), retail)
    unconstrained = Peer("unconstrained", partial(through_python, full), check_constrained)
    constrained = {**retail, "in_consequent": 65}
    yield Contest(
        "retail, 0.025%, rules for item 65", "mine", full.source, constrained, [unconstrained]
    )


def check_constrained(run, full):
    wanted = [65 in items for items in full.table("rules").consequent]
    assert run.table("rules").equals(full.table("rules")[wanted].reset_index(drop=True))


def report():
    """The published itemset counts that are too large for the tests."""
    print()
    with (data_folder() / "fimi/counts.csv").open() as file:
        for name, support, expected in list(csv.reader(file))[1:]:
            if int(expected) >= 1_000_000:
                source = basket_inputs.fimi(name)
                run = robustsql.mine(source, min_support=support, rules=False, db=fresh_path())
                assert run.table("levels").itemsets.sum() == int(expected), run.summary.finding
                print(f"{name} at {support}: {int(expected):,} itemsets, as published.")
