"""The names by which a column is known without an option."""

import re
from collections.abc import Iterable


def _named(*words: str) -> frozenset[str]:
    return frozenset(" ".join(words).split())


def _keyed(words: str) -> frozenset[str]:
    endings = ("id", "no", "nr", "num", "number", "key", "code")
    return frozenset(word + ending for word in words.split() for ending in endings)


_BASKETS = "basket order transaction trans txn invoice receipt bill cart ticket session"
_USERS = "user customer member reviewer client account shopper"
_ITEMS = "item product article movie film book song track game anime stock sku"
_GOODS = _named("article movie film book song track game date ticket label cart stars time")
LISTS = _named("items products itemset itemlist skus itemids productids")
# Never an id, even as the only column that is left.
MEASURES = _named("quantity qty count price unitprice amount total value rating score category")

# For each role, the groups of names to try in turn. Two columns of one group leave a doubt.
ROLES = {
    "basket": (_keyed(_BASKETS) | _named("tid"), _named(_BASKETS, "transactions")),
    "user": (_keyed(_USERS) | _named("uid"), _named(_USERS, "username")),
    "item": (
        _keyed(_ITEMS) | _named("iid sku isbn asin upc ean"),
        _named("item product article movie film book song track game") | LISTS,
        _named("itemname productname itemdescription description title"),
    ),
    "rating": (_named("rating ratings bookrating userrating stars"), _named("score overall")),
    "time": (
        _named("timestamp ratedat unixreviewtime ts datetime eventtime"),
        _named("date createdat invoicedate orderdate transactiondate purchasedate orderedat"),
        _named("time"),
    ),
    "label": (_named("label isfake fake isattacker isspam spam"),),
    "name": (
        _named("name title itemname productname booktitle displayname"),
        _named("description itemdescription label"),
    ),
    "category": (_named("category categoryname genre genres"), _named("department aisle")),
}
_ROLE_OF_NAME = {
    "id": "id",
    **{name: role for role in reversed(ROLES) for group in ROLES[role] for name in group},
}


def plain(name: str) -> str:
    """A name without its case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", name.casefold())


def role_of(name: str) -> str | None:
    return _ROLE_OF_NAME.get(plain(name))


def is_only_a_name(name: str) -> bool:
    """Whether a word names a column, and is not also something that a shop sells."""
    return role_of(name) is not None and plain(name) not in _GOODS


def candidates(role: str, names: Iterable[str]) -> list[str]:
    """The names that fit a role best."""
    listed = list(names)
    fitting = ([name for name in listed if plain(name) in group] for group in ROLES[role])
    return next(filter(None, fitting), [])
