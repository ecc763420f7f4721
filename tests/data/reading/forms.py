"""Writes known baskets and ratings in every form that is read. Each writer returns a source."""

import csv
import io
import json

import openpyxl
import pandas as pd

from tests.data.loading import file

WORDS = ["tea", "whole milk", "jam", "café", "Baker's yeast", "book", "7up", "rye bread", "figs"]
ODD_WORDS = ["007", "7", "date", "1E5", "T", 'a 6" nail', "salt, fine", "[new]", "back\\slash"]


def random_baskets(draw, kind):
    items = {
        "words": WORDS,
        "single words": [each.split()[0].replace("'", "") for each in WORDS],
        "odd words": WORDS[:4] + ODD_WORDS,
        "numbers": [str(each) for each in draw.sample(range(1, draw.choice([12, 900])), 9)],
    }[kind]
    longest = draw.choice([3, 6])
    count = draw.choice([8, 30, 260])
    return [draw.sample(items, draw.randint(1, longest)) for _ in range(count)]


def random_ratings(draw):
    scale = draw.choice([range(1, 6), range(1, 11), [0.5, 1, 2.5, 4, 5], [-2, -1, 0, 1, 2]])
    users, items = draw.choice([6, 40]), draw.choice([8, 30])
    return {
        (str(user), str(100 + item)): draw.choice(scale)
        for user in range(1, users + 1)
        for item in draw.sample(range(items), 5)
    }


def text(rows, name="data.csv", **dialect):
    buffer = io.StringIO()
    csv.writer(buffer, **dialect).writerows(rows)
    return file(buffer.getvalue(), name)


def lines(texts, name="data.txt"):
    return file("".join(f"{each}\n" for each in texts), name)


def sheet(rows, merges=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for each in merges:
        book.active.merge_cells(each)
    book.save("data.xlsx")
    return "data.xlsx"


def _saved(frame, **options):
    frame.to_csv("data.csv", **options)
    return "data.csv"


def _padded(baskets):
    return pd.DataFrame([dict(enumerate(each)) for each in baskets])


def _long(baskets):
    return [(500 + at, item) for at, basket in enumerate(baskets) for item in basket]


def _items(baskets):
    return sorted({item for basket in baskets for item in basket})


def _flags(baskets, yes, no):
    return [[yes if item in basket else no for item in _items(baskets)] for basket in baskets]


def _cells(spell, header=("order_id", "bought")):
    return lambda baskets: text([header, *enumerate(map(spell, baskets), 100)])


def _r_padded(baskets):
    width = max(map(len, baskets))
    rows = [[f"V{at + 1}" for at in range(width)], *baskets]
    quoted = (['"' + cell.replace('"', '""') + '"' for cell in row] for row in rows)
    return lines((",".join(row + ["NA"] * (width - len(row))) for row in quoted), "data.csv")


def _r_table(baskets):
    rows = [(str(at), *row) for at, row in enumerate(_long(baskets), 1)]
    return text([("order", "item"), *rows], "data.txt", delimiter=" ", quoting=csv.QUOTE_NONNUMERIC)


def _arff(baskets, kind, rows):
    names = (json.dumps(item, ensure_ascii=False) for item in _items(baskets))
    head = [f"@ATTRIBUTE {name} {kind}" for name in names]
    return lines(["% A shop", "@relation shop", *head, "", "@data", *rows], "data.arff")


def _sparse_arff(baskets):
    rows = (",".join(f"{at} t" for at, on in enumerate(row) if on) for row in _flags(baskets, 1, 0))
    return _arff(baskets, "{f, t}", ("{" + row + "}" for row in rows))


def _merged_orders(baskets):
    rows, merges = [("order", "item")], []
    for at, basket in enumerate(baskets):
        merges += [f"A{len(rows) + 1}:A{len(rows) + len(basket)}"] * (len(basket) > 1)
        rows += [(None if place else at + 1, item) for place, item in enumerate(basket)]
    return sheet(rows, merges)


def _with_unbought(baskets):
    rows = [
        (at, item, quantity)
        for at, row in enumerate(_flags(baskets, 2, 0))
        for item, quantity in zip(_items(baskets), row, strict=True)
    ]
    return text([("invoice", "product", "Qty"), *rows])


def _floats(baskets):
    return _saved(_padded([list(map(int, each)) for each in baskets]), index=False)


ANY_ITEMS = {
    "lines": text,
    "lines with tabs": lambda b: text(b, "data.tsv", delimiter="\t"),
    "lines after a row number": lambda b: text([at, *each] for at, each in enumerate(b)),
    "lines after an id": lambda b: text([f"T{at}00", *each] for at, each in enumerate(b, 1)),
    "lines after a count": lambda b: text([len(each), *each] for each in b),
    "lines after a date": lambda b: text([f"2024-01-0{at % 9 + 1}", *x] for at, x in enumerate(b)),
    "pandas": lambda b: _saved(_padded(b)),
    "pandas with no index": lambda b: _saved(_padded(b), index=False),
    "pandas with nan": lambda b: _saved(_padded(b), index=False, header=False, na_rep="nan"),
    "R's padding": _r_padded,
    "R's row names": _r_table,
    "long": lambda b: text([("order_id", "item"), *_long(b)]),
    "long with no header": lambda b: text(_long(b)),
    "long with the item first": lambda b: text([("sku", "bill"), *(x[::-1] for x in _long(b))]),
    "long by user": lambda b: text([("user_id:token", "item_id:token"), *_long(b)], delimiter="\t"),
    "ratings of 1": lambda b: text([("user", "item", "rating"), *((*x, 1) for x in _long(b))]),
    "quantities of 0": _with_unbought,
    "flags": lambda b: text([_items(b), *_flags(b, 1, 0)]),
    "flags in words": lambda b: _saved(pd.DataFrame(_flags(b, True, False), columns=_items(b))),
    "quantities": lambda b: text(
        [("InvoiceNo", *_items(b)), *((at, *row) for at, row in enumerate(_flags(b, 3, "")))]
    ),
    "Python's lists": _cells(repr),
    "Python's tuples": _cells(lambda each: repr(tuple(each))),
    "Python's sets": _cells(lambda each: "{" + repr(each)[1:-1] + "}"),
    "JSON's lists": _cells(json.dumps, ("id", "product")),
    "a list on each line": lambda b: lines(map(json.dumps, b)),
    "joined by bars": _cells("|".join),
    "ARFF": lambda b: _arff(b, "{ t}", map(",".join, _flags(b, "t", "?"))),
    "sparse ARFF": _sparse_arff,
    "a sheet": sheet,
    "merged orders": _merged_orders,
    "a list of lists": list,
    "a list of sets": lambda b: list(map(set, b)),
    "a dict": lambda b: {f"b{at}": each for at, each in enumerate(b)},
    "a padded frame": _padded,
}
NO_COMMAS = {
    "joined by commas": _cells(", ".join),
    "quoted lines": lambda b: text(([",".join(each)] for each in b), quoting=csv.QUOTE_ALL),
    "arules": _cells(lambda each: "{" + ",".join(each) + "}", ("transactionID", "items")),
    "labelled lines": lambda b: lines(f"T{at}: {', '.join(x)}" for at, x in enumerate(b, 1)),
    "Orange": lambda b: lines((", ".join(each) + "=2" for each in b), "data.basket"),
}
NO_SPACES = {
    "lines with spaces": lambda b: lines(map(" ".join, b)),
    "joined by spaces": _cells(" ".join),
    "spaces after a user": lambda b: lines(f"{at} {' '.join(each)}" for at, each in enumerate(b)),
}
NUMBERS = {
    "floats": _floats,
    "NumPy's lists": _cells(lambda each: f"[ {'  '.join(each)}]"),
    "SPMF's sequences": lambda b: lines(" -1 ".join(each) + " -1 -2" for each in b),
    "SPMF's utilities": lambda b: lines(f"{' '.join(x)}:9:{' '.join('3' * len(x))}" for x in b),
    "a padded frame of numbers": lambda b: _padded([list(map(int, each)) for each in b]),
}
BASKET_FORMS = {
    "odd words": ANY_ITEMS,
    "words": ANY_ITEMS | NO_COMMAS,
    "single words": ANY_ITEMS | NO_COMMAS | NO_SPACES,
    "numbers": ANY_ITEMS | NO_COMMAS | NO_SPACES | NUMBERS,
}


def _rated(ratings, *more):
    return [(*pair, rating, *more) for pair, rating in ratings.items()]


def _netflix(ratings):
    texts = []
    for film in sorted({item for _, item in ratings}):
        texts += [f"{film}:"]
        texts += [f"{u},{rating},2005-03-13" for u, item, rating in _rated(ratings) if item == film]
    return lines(texts)


def _matrix(ratings):
    frame = pd.DataFrame(_rated(ratings), columns=["userId", "item", "rating"])
    return frame.pivot(index="userId", columns="item", values="rating")


RATING_FORMS = {
    "named": lambda r: text([("userId", "movieId", "rating"), *_rated(r)]),
    "oddly named": lambda r: text([("critic", "title", "rating"), *_rated(r)]),
    "reversed": lambda r: text([("stars", "item", "user"), *(x[::-1] for x in _rated(r))]),
    "no header": lambda r: text(_rated(r), "data.txt", delimiter=" "),
    "no header, with times": lambda r: text(_rated(r, 978300760), "data.txt", delimiter="\t"),
    "RecBole": lambda r: text(
        [("user_id:token", "item_id:token", "rating:float"), *_rated(r)], "a.inter", delimiter="\t"
    ),
    "Netflix": _netflix,
    "a matrix": lambda r: _saved(_matrix(r)),
    "a matrix frame": _matrix,
    "a matrix filled with 99": lambda r: _saved(_matrix(r).fillna(99)),
    "a matrix with no names": lambda r: _saved(_matrix(r), header=False, index=False),
    "an unknown name": lambda r: text([("user", "item", "grade"), *_rated(r)]),
    "tuples": _rated,
    "a sheet": lambda r: sheet([("user", "item", "rating"), *_rated(r)]),
}
