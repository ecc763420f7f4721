"""Predicts from the most similar peers, by Pearson's correlation and Resnick's formula."""

from dataclasses import dataclass
from fractions import Fraction

from robustsql.data.ratings import Scale
from robustsql.engine import Executor, Table
from robustsql.errors import RobustSQLError
from robustsql.recommending.base import Recommender
from robustsql.recommending.batches import Load, heap_load

# A peer's number shares one BIGINT with its similarity: see macros/pearson.sql.
MOST_PEERS = 2**23 - 1
NEARNESS_OPTIONS = ("min_similarity", "significance", "shrinkage")


@dataclass(frozen=True)
class Nearness:
    """Which peers are neighbors: the `size` most similar, of those at `min_similarity` or more."""

    size: int
    min_similarity: Fraction
    significance: int
    # Added to the sum of the neighbors' similarities, so that a few of them move a score little.
    shrinkage: Fraction = Fraction(0)


def needs_wide_sums(largest_points: int, most_shared: int) -> bool:
    """Whether Pearson's sums can pass the range in which a double holds whole numbers exactly."""
    return (largest_points * most_shared) ** 2 >= 2**53


def check_peer_count(count: int) -> None:
    if count > MOST_PEERS:
        raise RobustSQLError(
            f"A neighborhood takes at most {MOST_PEERS:,} peers, and here are {count:,}. "
            "Choose fewer with --query, or use --model rules."
        )


class Neighborhood:
    """Peers are users or segments: (scenario, peer_key, item_key, points, deviation).

    Their `points` are whole numbers in any unit, since a correlation has none. `deviation` is how
    far the peer's rating is above the peer's mean, in ratings. If the peers `are_users`, nobody
    is their own neighbor.
    """

    def __init__(
        self, sql: Executor, peers: Table, scale: Scale, nearness: Nearness, *, are_users: bool
    ) -> None:
        self.sql = sql
        self.scale = scale
        self.nearness = nearness
        self.are_users = are_users
        self.peers = sql.scratch("recommending/models/knn/peers", peer_ratings=peers)
        check_peer_count(self.peers.rows)
        largest, longest = sql.row("recommending/models/knn/peer_extremes", peers=self.peers)
        # A heap takes its whole size at once, so it is no larger than it could ever fill.
        self.heap_size = min(nearness.size, max(self.peers.rows, 1))
        self.is_wide = needs_wide_sums(max(largest, -scale.lowest, scale.highest), longest)
        self.peer_ratings = sql.scratch(
            "recommending/models/knn/peer_ratings",
            peer_ratings=peers,
            peers=self.peers,
            is_wide=self.is_wide,
        )

    def score(self, profiles: Table, wanted: Table | None = None) -> Table:
        active = self.active_ratings(profiles)
        return self.scores(self._nearest(active, self.similarities(active), wanted))

    def score_left_out(self, profiles: Table) -> Table:
        active = self.active_ratings(profiles)
        sums = self._overlaps(active)
        stride = self.sql.value("recommending/models/knn/most_profiles", active=active)
        nearest = self._scan_peers(
            "recommending/models/knn/nearest_left_out", active, overlap_sums=sums, stride=stride
        )
        return self.scores(nearest)

    def neighbors(self, profiles: Table, wanted: Table | None = None) -> Table:
        """One row per wanted score and neighbor, where `position` 1 is the most similar.

        The columns are scenario, user_key, item_key, position, peer_key, similarity,
        shared_items, the peer's `points` and its `deviation`.
        """
        active = self.active_ratings(profiles)
        similarities = self.similarities(active)
        return self.sql.scratch(
            "recommending/models/knn/neighbors",
            nearest=self._nearest(active, similarities, wanted),
            similarities=similarities,
            peer_ratings=self.peer_ratings,
        )

    def load(self, for_scores: bool = True) -> Load:
        """What a profile costs: a row for each peer, and `for_scores` a heap for each item."""
        heap = heap_load(self.heap_size) if for_scores else 0
        reach = self.sql.scratch(
            "recommending/models/knn/reach",
            peer_ratings=self.peer_ratings,
            peers=self.peers,
            rows_per_rating=1 + heap,
        )
        peers, items = self.sql.row(
            "recommending/models/knn/widest_scenario", peers=self.peers, reach=reach
        )
        return Load(1, reach, peers + items * heap)

    def active_ratings(self, profiles: Table) -> Table:
        """The profiles, each with a `profile_number`."""
        return self.sql.scratch(
            "recommending/models/knn/active_ratings", profiles=profiles, is_wide=self.is_wide
        )

    def similarities(self, active: Table) -> Table:
        """(profile_number, peer_number, shared_items, closeness) of the pairs that are similar."""
        sums = self._overlaps(active)
        return self.sql.scratch(
            "recommending/models/knn/similarities", overlap_sums=sums, nearness=self.nearness
        )

    def _overlaps(self, active: Table) -> Table:
        return self._scan_peers(
            "recommending/models/knn/overlaps", active, are_users=self.are_users
        )

    def _nearest(self, active: Table, similarities: Table, wanted: Table | None) -> Table:
        return self._scan_peers(
            "recommending/models/knn/nearest", active, similarities=similarities, wanted=wanted
        )

    def _scan_peers(self, template: str, active: Table, **params: object) -> Table:
        with self.sql.joins_as_written():
            return self.sql.scratch(
                template,
                active=active,
                peer_ratings=self.peer_ratings,
                nearness=self.nearness,
                size=self.heap_size,
                unit=self.scale.unit,
                **params,
            )

    def scores(self, nearest: Table) -> Table:
        """From (scenario, user_key, item_key, mean_rating, closest)."""
        return self.sql.scratch(
            "recommending/models/knn/scores",
            nearest=nearest,
            peer_ratings=self.peer_ratings,
            scale=self.scale,
            shrinkage=self.nearness.shrinkage,
        )


class NeighborhoodRecommender(Recommender):
    """A recommender whose `fit` makes a neighborhood, which then does the scoring."""

    predicts_ratings = True
    neighborhood: Neighborhood

    def score(self, profiles: Table, wanted: Table | None = None) -> Table:
        return self.neighborhood.score(profiles, wanted)

    def score_left_out(self, profiles: Table) -> Table:
        return self.neighborhood.score_left_out(profiles)
