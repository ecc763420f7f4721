"""The rule recommender: association rules among likes and dislikes."""

from fractions import Fraction

from robustsql.data.baskets import Baskets
from robustsql.data.tokens import like_cuts
from robustsql.engine import Table
from robustsql.engine.batches import each_batch
from robustsql.mining.itemsets import Itemsets, Support, mine_itemsets
from robustsql.mining.itemsets.search import TooManyError
from robustsql.mining.rules import mine_rules
from robustsql.recommending.base import Ids, Recommender
from robustsql.recommending.batches import Load
from robustsql.recommending.models.pairs import ItemRange, PairCounter
from robustsql.recommending.models.rule_support import (
    RULES_PER_ANTECEDENT,
    check_graph,
    settled,
    support_of,
)

__all__ = ["RuleRecommender", "support_of"]

# In baskets.
DEFAULT_SHRINKAGE = 5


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
        self.options = options = settled(sql, self.training, self.options)
        self.baskets = self.training.tokens(sql)
        try:
            self.itemsets = self.mine(self.baskets)
            rules = self._rules()
        except TooManyError as error:
            raise TooManyError(
                "The support is too low for this data: there are too many rules to rank. "
                "Raise --min-support or --min-count, or set --max-length."
            ) from error
        self.edges = self._edges(rules, options.top_rules, options.rules_per_antecedent)
        self.members = sql.scratch("recommending/models/rules/node_members", edges=self.edges)
        if not self.training.may_be_empty:
            self.check()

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
        winners = self.sql.scratch(
            "recommending/models/rules/winning_edges",
            nodes=self._nodes(profiles, self._cuts(profiles)),
            edges=self.edges,
            wanted=wanted,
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
            rules = self._pair_rules(Support(), likes_only=True)
            edges = self._edges(rules, None, RULES_PER_ANTECEDENT)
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

    def _edges(self, rules: Table, top_rules: int | None, per_antecedent: int | None) -> Table:
        return self.sql.scratch(
            "recommending/models/rules/edges",
            rules=rules,
            items=self.itemsets.items,
            top_rules=top_rules,
            per_antecedent=per_antecedent,
            **self._thresholds(),
        )

    def _rules(self) -> Table:
        options = self.options
        if self.counts_pairs:
            return self._pair_rules(support_of(options))
        return mine_rules(
            self.sql, self.itemsets, options.min_confidence, options.min_lift, max_consequent=1
        )

    def _pair_rules(self, support: Support, likes_only: bool = False) -> Table:
        sql, template = self.sql, "recommending/models/rules/pair_rules"
        tokens = sql.scratch_view(
            "recommending/models/rules/held_tokens", lines=self.baskets.lines, likes_only=likes_only
        )
        counter = PairCounter(sql, tokens, support)
        size = min(self.options.rules_per_antecedent or RULES_PER_ANTECEDENT, counter.items.rows)
        shared = {"items": counter.items, "size": max(size, 1), **self._thresholds()}
        rules = sql.scratch(template, pairs=None, **shared)

        def add_rules(batch: ItemRange) -> Table:
            return sql.append(rules, template, pairs=counter.count(batch), **shared)

        return each_batch(sql, counter.batches, "rules", add_rules)

    def _named(self, edges: Table, ids: Ids) -> Table:
        return self.sql.scratch(
            "recommending/models/rules/named_edges",
            edges=edges,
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
            members=self.members,
        )

    def _offers(self, profiles: Table, cuts: Table) -> Table:
        return self.sql.scratch_view(
            "recommending/models/rules/offers", nodes=self._nodes(profiles, cuts), edges=self.edges
        )
