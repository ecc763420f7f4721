"""The rule recommender: association rules among likes and dislikes."""

from fractions import Fraction

from robustsql.data.baskets import Baskets
from robustsql.data.tokens import like_cuts
from robustsql.engine import Executor, Table
from robustsql.mining.itemsets import Itemsets, Support, mine_itemsets
from robustsql.mining.itemsets.search import TooManyError
from robustsql.mining.rules import mine_rules
from robustsql.recommending.base import Ids, Recommender
from robustsql.recommending.batches import Load
from robustsql.recommending.models.pair_rules import PairRules
from robustsql.recommending.models.rule_support import (
    RULES_PER_ANTECEDENT,
    check_graph,
    settled,
    support_of,
)

# In baskets.
DEFAULT_SHRINKAGE = 5


def held_tokens(sql: Executor, baskets: Baskets, likes_only: bool = False) -> Table:
    return sql.scratch_view(
        "recommending/models/rules/held_tokens", lines=baskets.lines, likes_only=likes_only
    )


class RuleRecommender(Recommender):
    """Scores an item by its strongest like rule, less its strongest dislike rule.

    Once it is fitted, `options` holds the thresholds that it chose. Refit it with those.
    """

    name = "rules"
    option_names = (
        "min_support",
        "min_count",
        "min_confidence",
        "min_lift",
        "max_length",
        "top_rules",
        "rules_per_antecedent",
        "shrinkage",
    )
    predicts_ratings = False
    takes_baskets = True

    def fit(self) -> None:
        sql = self.sql
        self.options = settled(sql, self.training, self.options)
        self.baskets = self.training.tokens(sql)
        try:
            self.itemsets = self.mine(self.baskets)
            rules = self._rules()
        except TooManyError as error:
            raise TooManyError(
                "The support is too low for this data: there are too many rules to rank. "
                "Raise --min-support or --min-count, or set --max-length."
            ) from error
        self.link(rules, self.itemsets.items)
        if not self.training.may_be_empty:
            self.check()

    def link(self, rules: Table, items: Table) -> None:
        """Make the graph, from the rules and the frequent tokens."""
        options = self.options
        self.edges = self._edges(rules, items, options.top_rules, options.rules_per_antecedent)
        self.members = self.sql.scratch("recommending/models/rules/node_members", edges=self.edges)

    @property
    def pair_rules(self) -> PairRules:
        cap = self.options.rules_per_antecedent or RULES_PER_ANTECEDENT
        return PairRules(self.sql, self._thresholds(), cap)

    @property
    def counts_pairs(self) -> bool:
        """Whether its rules are each token's strongest pairs, which need no search for itemsets."""
        return bool(self.options.rules_per_antecedent) and self.options.max_length == 2

    def check(self) -> None:
        """Refuse a model that is empty, and note one that has only root edges."""
        self.is_trivial = check_graph(
            self.sql, self.edges, self.baskets, self.itemsets, self.options
        )

    def mine(self, baskets: Baskets) -> Itemsets:
        longest = 1 if self.counts_pairs else self.options.max_length
        return mine_itemsets(self.sql, baskets, support_of(self.options), longest)

    def score(self, profiles: Table, wanted: Table | None = None) -> Table:
        offers = self._offers(profiles, self._cuts(profiles))
        with self.sql.joins_as_written():
            return self.sql.scratch(
                "recommending/models/rules/scores", offers=offers, profiles=profiles, wanted=wanted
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
        winners = self.sql.scratch(
            "recommending/models/rules/winning_edges",
            wanted=wanted,
            **self._reached(profiles, self._cuts(profiles)),
        )
        used = self.sql.scratch(
            "recommending/models/rules/used_edges", edges=self.edges, winners=winners
        )
        return self.sql.scratch(
            "recommending/models/rules/rule_reasons",
            winners=winners,
            named_edges=self._named(used, ids),
        )

    def publish(self, ids: Ids) -> None:
        self.sql.keep(
            "recommending/models/rules/itemset_graph", named_edges=self._named(self.edges, ids)
        )

    def related(self) -> Table:
        edges = self.edges
        if not (self.counts_pairs or self.options.paper):
            # The graph knows only the few items that reach its support.
            likes = held_tokens(self.sql, self.baskets, likes_only=True)
            rules = self.pair_rules.of(likes, Support())
            edges = self._edges(rules, self.itemsets.items, None, RULES_PER_ANTECEDENT)
        return self.sql.scratch("recommending/models/rules/related", edges=edges)

    def load(self) -> Load:
        reach = self.sql.scratch("recommending/models/rules/edge_reach", members=self.members)
        roots, rest = self.sql.row("recommending/models/rules/widest_graph", edges=self.edges)
        return Load(roots, reach, rest)

    def _thresholds(self) -> dict[str, Fraction]:
        return {
            "min_confidence": self.options.min_confidence,
            "min_lift": self.options.min_lift or Fraction(0),
            "shrinkage": self.options.shrinkage_or(DEFAULT_SHRINKAGE),
        }

    def _edges(
        self, rules: Table, items: Table, top_rules: int | None, per_antecedent: int | None
    ) -> Table:
        return self.sql.scratch(
            "recommending/models/rules/edges",
            rules=rules,
            items=items,
            top_rules=top_rules,
            per_antecedent=per_antecedent,
            **self._thresholds(),
        )

    def _rules(self) -> Table:
        options = self.options
        if self.counts_pairs:
            return self.pair_rules.of(held_tokens(self.sql, self.baskets), support_of(options))
        return mine_rules(
            self.sql, self.itemsets, options.min_confidence, options.min_lift, max_consequent=1
        )

    def _named(self, edges: Table, ids: Ids) -> Table:
        return self.sql.scratch(
            "recommending/models/rules/named_edges",
            edges=edges,
            items=ids.items,
            is_baskets=self.training.is_baskets,
        )

    def _cuts(self, profiles: Table) -> Table:
        return like_cuts(self.sql, profiles, self.training.is_baskets)

    def _reached(self, profiles: Table, cuts: Table) -> dict[str, Table]:
        """The readings of these profiles, the nodes that they reach, and the edges."""
        sql = self.sql
        readings = sql.scratch("recommending/models/rules/readings", cuts=cuts)
        with sql.joins_as_written():
            nodes = sql.scratch(
                "recommending/models/rules/reached_nodes",
                profiles=profiles,
                readings=readings,
                members=self.members,
            )
        return {"readings": readings, "nodes": nodes, "edges": self.edges}

    def _offers(self, profiles: Table, cuts: Table) -> Table:
        return self.sql.scratch_view(
            "recommending/models/rules/offers", **self._reached(profiles, cuts)
        )
