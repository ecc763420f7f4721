"""The rule recommender: association rules among likes and dislikes."""

from fractions import Fraction

from robustsql.data.baskets import Baskets
from robustsql.data.tokens import like_cuts
from robustsql.engine import Table
from robustsql.mining.itemsets import Itemsets, Support, mine_itemsets
from robustsql.mining.itemsets.search import TooManyError
from robustsql.mining.rules import mine_rules
from robustsql.recommending.base import Ids, Recommender
from robustsql.recommending.batches import Load
from robustsql.recommending.models.rule_support import check_graph
from robustsql.recommending.options import ModelOptions

RATING_SUPPORT = Fraction(1, 10)
BASKET_SUPPORT = Fraction(1, 100)


def support_of(options: ModelOptions, is_baskets: bool = False) -> Support:
    if options.min_count:
        return Support(count=options.min_count)
    return Support(share=options.min_support or (BASKET_SUPPORT if is_baskets else RATING_SUPPORT))


class RuleRecommender(Recommender):
    """Scores an item by its most confident like rule, less its most confident dislike rule."""

    name = "rules"
    option_names = (
        "min_support",
        "min_count",
        "min_confidence",
        "min_lift",
        "max_length",
        "top_rules",
    )
    predicts_ratings = False
    takes_baskets = True

    def fit(self) -> None:
        sql, options = self.sql, self.options
        self.baskets = self.training.tokens(sql)
        try:
            self.itemsets = self.mine(self.baskets)
            rules = mine_rules(
                sql, self.itemsets, options.min_confidence, options.min_lift, max_consequent=1
            )
        except TooManyError as error:
            raise TooManyError(
                "The support is too low for this data: there are too many rules to rank. "
                "Raise --min-support or --min-count, or set --max-length."
            ) from error
        self.edges = sql.scratch(
            "recommending/models/rules/edges",
            rules=rules,
            items=self.itemsets.items,
            top_rules=options.top_rules,
            min_confidence=options.min_confidence,
            min_lift=options.min_lift or Fraction(0),
        )
        if not self.training.may_be_empty:
            self.check()

    def check(self) -> None:
        """Refuse a model that is empty, and note one that has only root edges."""
        self.is_trivial = check_graph(
            self.sql, self.edges, self.baskets, self.itemsets, self.options
        )

    def mine(self, baskets: Baskets) -> Itemsets:
        support = support_of(self.options, self.training.is_baskets)
        return mine_itemsets(self.sql, baskets, support, self.options.max_length)

    def score(self, profiles: Table, wanted: Table | None = None) -> Table:
        return self.sql.scratch(
            "recommending/models/rules/scores",
            offers=self._offers(profiles, self._cuts(profiles)),
            profiles=profiles,
            wanted=wanted,
        )

    def score_left_out(self, profiles: Table) -> Table:
        # Leaving a rating out moves the mean, and so may turn other ratings into likes or
        # dislikes. The item's own token is harmless: no rule has an item on both of its sides.
        cuts = self.sql.scratch(
            "recommending/models/rules/left_out_cuts",
            profiles=profiles,
            is_baskets=self.training.is_baskets,
        )
        return self.sql.scratch(
            "recommending/models/rules/scores_left_out",
            offers=self._offers(profiles, cuts),
            cuts=cuts,
        )

    def explain(self, profiles: Table, wanted: Table, ids: Ids) -> Table:
        return self.sql.scratch(
            "recommending/models/rules/rule_reasons",
            nodes=self._nodes(profiles, self._cuts(profiles)),
            edges=self.edges,
            wanted=wanted,
            named_edges=self._named_edges(ids),
        )

    def publish(self, ids: Ids) -> None:
        self.sql.keep("recommending/models/rules/itemset_graph", named_edges=self._named_edges(ids))

    def load(self) -> Load:
        reach = self.sql.scratch("recommending/models/rules/edge_reach", edges=self.edges)
        tokens, nodes = self.sql.row("recommending/models/rules/widest_graph", edges=self.edges)
        return Load(tokens, reach, nodes)

    def _named_edges(self, ids: Ids) -> Table:
        return self.sql.scratch(
            "recommending/models/rules/named_edges",
            edges=self.edges,
            items=ids.items,
            is_baskets=self.training.is_baskets,
        )

    def _cuts(self, profiles: Table) -> Table:
        return like_cuts(self.sql, profiles, self.training.is_baskets)

    def _nodes(self, profiles: Table, cuts: Table) -> Table:
        return self.sql.scratch(
            "recommending/models/rules/reached_nodes",
            profiles=profiles,
            cuts=cuts,
            edges=self.edges,
        )

    def _offers(self, profiles: Table, cuts: Table) -> Table:
        return self.sql.scratch_view(
            "recommending/models/rules/offers", nodes=self._nodes(profiles, cuts), edges=self.edges
        )
