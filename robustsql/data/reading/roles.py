"""The names by which a column is known without an option."""

import re
from collections.abc import Iterable
from functools import lru_cache


def _named(*words: str) -> frozenset[str]:
    return frozenset(" ".join(words).split())


def _keyed(words: str) -> frozenset[str]:
    endings = ("id", "no", "nr", "num", "number", "key", "code")
    return frozenset(word + ending for word in words.split() for ending in endings)


_BASKETS = "basket order transaction trans txn invoice receipt bill cart ticket session"
_USERS = "user customer member reviewer client account shopper"
_ITEMS = "item product article movie film book song track game"
# These are taken for a role only with an ending such as "id".
_OTHER_USERS = "cust visitor household"
_OTHER_ITEMS = "anime artist business place venue recipe joke video app goods"
_GOODS = _named("article movie film book song track game date ticket label cart stars time units")
LISTS = _named("items products itemset itemlist skus itemids productids")
_QUANTITIES = _named("quantity qty units quantityordered orderquantity orderqty lineitemquantity")
_TILLS = "store shop branch outlet till register terminal"
_PLACES = _keyed(_TILLS) | _named(_TILLS, "storename shopname")
# Never an id, even as the only column that is left.
_MEASURES = _QUANTITIES | _named("count price unitprice amount total value rating score category")

# For each role, the groups of names to try in turn. Two columns of one group leave a doubt.
ROLES = {
    "basket": (_keyed(_BASKETS) | _named("tid"), _named(_BASKETS, "transactions")),
    "user": (
        _keyed(_USERS) | _named("uid"),
        _keyed(_OTHER_USERS),
        _named(_USERS, "username"),
    ),
    "item": (
        _named("lineitemname"),
        _keyed(f"{_ITEMS} stock sku") | _named("iid sku isbn asin upc ean"),
        _named(_ITEMS) | LISTS,
        _named("itemname productname itemdescription"),
        _keyed(_OTHER_ITEMS),
        _named("description title"),
    ),
    "rating": (_named("rating ratings bookrating userrating stars"), _named("score overall")),
    "time": (
        _named("timestamp ratedat unixreviewtime ts datetime eventtime"),
        _named("date createdat invoicedate orderdate transactiondate purchasedate orderedat"),
        _named("time transactiondt tdat"),
    ),
    "quantity": (_QUANTITIES,),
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


@lru_cache(maxsize=1 << 16)
def plain(name: str) -> str:
    """A name without its case, spaces and punctuation, or the type that RecBole puts after it."""
    return re.sub(r":(token|float)(_seq)?$|[\W_]", "", name.casefold())


def role_of(name: str) -> str | None:
    return _ROLE_OF_NAME.get(plain(name))


def is_only_a_name(name: str) -> bool:
    """Whether a word names a column, and is not also something that a shop sells."""
    return role_of(name) is not None and plain(name) not in _GOODS


def names_list(name: str) -> bool:
    """Whether a name is such as "items" or "Products bought"."""
    return not LISTS.isdisjoint(map(plain, (name, *re.split(r"[\W_]+", name))))


def hints_at_ratings(name: str) -> bool:
    """Whether a name is such as "star_rating", which may also be the item's own average."""
    endings = ("rating", "stars", "score", "like", "liked", "recommended", "votedup", "thumbsup")
    return plain(name) == "value" or plain(name).endswith(endings)


def names_place(name: str) -> bool:
    """Whether a name is such as "store_id": each may number its own receipts."""
    return plain(name) in _PLACES


def could_be_id(name: str) -> bool:
    return plain(name) not in _MEASURES


def is_measure(name: str) -> bool:
    """Whether a name says what its numbers are, and they are neither ratings nor an item's."""
    is_dated = re.search("day|week|month|year|hour|date$|time", plain(name))
    is_key = re.search(r"(?<![a-z])id$|I[dD]$", name)
    has_role = role_of(name) in ("basket", "user", "time")
    return bool(is_dated or is_key) or has_role or not could_be_id(name)


def candidates(role: str, names: Iterable[str]) -> list[str]:
    """The names that fit a role best."""
    listed = list(names)
    if role == "basket" and {"name", "lineitemname"} <= set(map(plain, listed)):
        # Shopify's export calls the order its Name, and fills its Id only on the first row.
        return [name for name in listed if plain(name) == "name"]
    fitting = ([name for name in listed if plain(name) in group] for group in ROLES[role])
    return next(filter(None, fitting), [])
