"""Respells DuckDB's own syntax as plain calls, before names and types are resolved."""

from sqlglot import exp


def respelled(node: exp.Expr) -> exp.Expr | None:
    match node:
        case exp.Bracket(expressions=[exp.Slice() as places]):
            first, last = places.this or exp.convert(1), places.expression or exp.convert(-1)
            return _call("list_part", node.this, first, last)
        case exp.Bracket(expressions=[place]):
            return _call("list_extract", node.this, place)
        case exp.Array(expressions=[exp.Comprehension() as loop]):
            return _transformed(loop)
        case exp.Lambda(expressions=[_, place]) if isinstance(
            node.parent, exp.Transform | exp.ArrayFilter
        ):
            for use in [each for each in node.this.find_all(exp.Identifier) if each == place]:
                use.replace(exp.paren(place.copy() + 1))
        case exp.Anonymous(name="generate_subscripts"):
            return exp.Explode(this=_call("subscripts", node.expressions[0]))
        case exp.Table(this=exp.GenerateSeries()) if not node.alias_column_names:
            names = exp.to_identifier(node.alias or "range"), exp.to_identifier("range")
            node.set("alias", exp.TableAlias(this=names[0], columns=[names[1]]))
        case exp.BitwiseRightShift(this=exp.Anonymous(name="md5_number_lower")):
            return _call("shiftrightunsigned", node.this, node.expression)
    return None


def _call(name: str, *arguments: exp.Expr) -> exp.Expr:
    return exp.Anonymous(this=name, expressions=list(arguments))


def _transformed(loop: exp.Comprehension) -> exp.Expr:
    member = loop.expression
    assert not loop.args.get("condition"), "Use list_filter."
    body = loop.this.transform(
        lambda node: member.copy() if isinstance(node, exp.Column) and node.this == member else node
    )
    return exp.Transform(
        this=loop.args["iterator"], expression=exp.Lambda(this=body, expressions=[member])
    )
