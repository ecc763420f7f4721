"""Rewrites the clauses of a DuckDB select that Spark lacks, or reads in another way."""

from sqlglot import exp
from sqlglot.optimizer.scope import find_all_in_scope

RANKS = (exp.RowNumber, exp.Rank, exp.DenseRank, exp.Ntile)


def rewrite_clauses(tree: exp.Query) -> None:
    for select in list(tree.find_all(exp.Select)):
        _without_distinct_on(select)
        _without_qualify(select)
    for select in list(tree.find_all(exp.Select)):
        _unnest_after_grouping(select)
        _with_one_unnest(select)
    for window in tree.find_all(exp.Window):
        _with_sparks_frame(window)


def _without_distinct_on(select: exp.Select) -> None:
    distinct = select.args.get("distinct")
    if distinct and distinct.args.get("on"):
        first = exp.Window(
            this=exp.RowNumber(),
            partition_by=distinct.pop().args["on"].expressions,
            order=select.args.get("order") and select.args["order"].pop(),
        )
        select.qualify(first.eq(1), copy=False)


def _without_qualify(select: exp.Select) -> None:
    if select.args.get("qualify"):
        condition = select.args["qualify"].pop().this
        _split(select).select(condition.as_("qualifies"), copy=False)
        select.where(exp.column("qualifies"), copy=False)


def _unnest_after_grouping(select: exp.Select) -> None:
    if not (select.args.get("group") and _unnests(select)):
        return
    for made, read in zip(_split(select).selects, list(select.selects), strict=True):
        if isinstance(made.unalias(), exp.Explode):
            made.set("this", made.this.this)
            read.replace(exp.Explode(this=read.copy()).as_(made.alias))


def _split(select: exp.Select) -> exp.Select:
    """Move the select's work to an inner one, whose columns it then reads, and return that."""
    inner = exp.Select()
    for clause in ("expressions", "from_", "joins", "where", "group", "having"):
        inner.set(clause, select.args.get(clause))
        select.set(clause, None)
    select.select(*(exp.column(name, quoted=True) for name in inner.named_selects), copy=False)
    select.from_(inner.subquery("inner_rows", copy=False), copy=False)
    return inner


def _unnests(select: exp.Select) -> list[exp.Explode]:
    return [node for each in select.selects for node in find_all_in_scope(each, exp.Explode)]


def _with_one_unnest(select: exp.Select) -> None:
    """DuckDB walks several lists side by side, where Spark would pair every two members."""
    unnests = _unnests(select)
    if not unnests or (len(unnests) == 1 and isinstance(unnests[0].parent, exp.Alias)):
        return
    lists = list(dict.fromkeys(each.this for each in unnests))
    names = [f"member_{at}" for at in range(len(lists))]
    for each in unnests:
        each.replace(exp.column(names[lists.index(each.this)], "unnested"))
    zipped = exp.Anonymous(this="arrays_zip", expressions=[each.copy() for each in lists])
    alias = exp.TableAlias(
        this=exp.to_identifier("unnested"), columns=list(map(exp.to_identifier, names))
    )
    rows = exp.Anonymous(this="inline", expressions=[zipped])
    select.append("laterals", exp.Lateral(this=rows, view=True, alias=alias))


def _with_sparks_frame(window: exp.Window) -> None:
    """Spark numbers no rows without an order, and refuses a frame that DuckDB would ignore."""
    if isinstance(window.this, (*RANKS, exp.Lag, exp.Lead)):
        window.set("spec", None)
    if isinstance(window.this, RANKS) and not window.args.get("order"):
        window.set("order", exp.Order(expressions=[exp.Ordered(this=exp.true())]))
        window.meta["is_unordered"] = True
