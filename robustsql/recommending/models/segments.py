"""What k-means and PLSA share: segments of users stand in for kNN's single neighbors."""

from abc import abstractmethod
from typing import ClassVar

from robustsql.engine import Table
from robustsql.recommending.base import Ids
from robustsql.recommending.models.neighborhood import (
    NEARNESS_OPTIONS,
    Nearness,
    Neighborhood,
    NeighborhoodRecommender,
)

# In raters. With 10, items that few of a segment's members rated still lead PLSA's lists.
DEFAULT_SHRINKAGE = 30


class SegmentRecommender(NeighborhoodRecommender):
    """Predicts each item from the most similar segments whose members rated it."""

    option_names: ClassVar[tuple[str, ...]] = (
        "segments",
        "segment_neighbors",
        "iterations",
        *NEARNESS_OPTIONS,
    )

    @abstractmethod
    def find_members(self, users: Table, items: Table) -> Table:
        """Keep (scenario, segment, user_key), given the numbers of the users and the items."""

    def fit(self) -> None:
        sql, options = self.sql, self.options
        ratings, scale = self.training.ratings, self.training.scale
        self.members = self.find_members(
            sql.scratch(
                "recommending/models/segments/numbers",
                "user_numbers",
                ratings=ratings,
                of_users=True,
            ),
            sql.scratch(
                "recommending/models/segments/numbers",
                "item_numbers",
                ratings=ratings,
                of_users=False,
            ),
        )
        span = max(1, scale.highest - scale.lowest) / scale.unit
        self.profiles = sql.keep(
            "recommending/models/segments/segment_profiles",
            members=self.members,
            deviations=sql.scratch_view(
                "recommending/models/knn/user_deviations", ratings=ratings, unit=scale.unit
            ),
            shrinkage=options.shrinkage_or(DEFAULT_SHRINKAGE),
            span=span,
        )
        peers = sql.scratch_view(
            "recommending/models/segments/segment_peers", profiles=self.profiles, span=span
        )
        # The profiles are shrunk already.
        nearness = Nearness(options.segment_neighbors, options.min_similarity, options.significance)
        self.neighborhood = Neighborhood(sql, peers, scale, nearness, are_users=False)

    def explain(self, profiles: Table, wanted: Table, ids: Ids) -> Table:
        return self.sql.scratch(
            "recommending/models/segments/segment_reasons",
            neighbors=self.neighborhood.neighbors(profiles, wanted),
            members=self.members,
            profiles=self.profiles,
        )

    def _log(self, log: Table | None, template: str, **params: object) -> Table:
        """Add an iteration's objective to the table of them, which the first one makes."""
        if log is None:
            return self.sql.keep(template, **params)
        return self.sql.append(log, template, **params)
