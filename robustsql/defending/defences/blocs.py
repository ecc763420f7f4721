"""The `blocs` defence of the rule recommender: the look-alike profiles that back one rule.

Real tastes have ragged edges: users who hold most of an antecedent hold its consequent nearly as
often as users who hold all of it. Profiles made from one template leave a cliff instead.
"""

from robustsql.engine import Executor, Table
from robustsql.recommending import ModelOptions, Training
from robustsql.recommending.models.rules import support_of

LONGEST_ANTECEDENT = 5
LEAST_ODDS_RATIO = 10
# Two tokens can each matter much to a third: the films of a trilogy do.
LEAST_ODDS_RATIO_OF_A_PAIR = 25
# In nats: a little over the price of choosing six tokens among a few hundred.
LEAST_EVIDENCE = 40


def find_bloc_members(sql: Executor, training: Training, options: ModelOptions) -> Table:
    """(scenario, user_key).

    One rule is grown greedily for each frequent token, rather than read from the mined itemsets:
    a bloc's whole template may be infrequent while parts of it already make rules.
    """
    baskets = training.tokens(sql)
    token_counts = sql.scratch(
        "mining/itemsets/item_counts", baskets=baskets, support=support_of(options)
    )
    lines = sql.scratch(
        "defending/defences/frequent_lines", lines=baskets.lines, token_counts=token_counts
    )
    holders = antecedents = None
    for position in range(1, LONGEST_ANTECEDENT + 1):
        shared = {"lines": lines, "position": position}
        holders = sql.scratch(
            "defending/defences/holders", earlier=holders, antecedents=antecedents, **shared
        )
        shared |= {"holders": holders, "token_counts": token_counts, "earlier": antecedents}
        antecedents = (
            sql.append(antecedents, "defending/defences/antecedents", **shared)
            if antecedents
            else sql.scratch("defending/defences/antecedents", **shared)
        )
    holdings = sql.scratch("defending/defences/holdings", antecedents=antecedents, lines=lines)
    blocs = sql.scratch(
        "defending/defences/blocs",
        holdings=holdings,
        antecedents=antecedents,
        token_counts=token_counts,
        least_odds_ratio=LEAST_ODDS_RATIO,
        least_odds_ratio_of_a_pair=LEAST_ODDS_RATIO_OF_A_PAIR,
        least_evidence=LEAST_EVIDENCE,
    )
    return sql.scratch("defending/defences/bloc_members", holdings=holdings, blocs=blocs)
