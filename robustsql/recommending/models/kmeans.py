"""Segments by spherical k-means on centered profiles."""

from robustsql.engine import Table
from robustsql.recommending.models.segments import SegmentRecommender

DEFAULT_ITERATIONS = 10


class KMeans(SegmentRecommender):
    """Each user is in one segment: the one whose centroid points most nearly their way."""

    name = "kmeans"

    def find_members(self, users: Table, items: Table) -> Table:
        sql, segments = self.sql, self.options.segments
        directions = sql.scratch(
            "recommending/models/kmeans/directions",
            ratings=self.training.ratings,
            users=users,
            items=items,
            lowest=self.training.scale.lowest,
        )
        assignment = sql.scratch(
            "recommending/models/kmeans/first_assignment",
            users=users,
            segments=segments,
            seed=self.training.seed,
        )
        log = None
        with sql.joins_as_written():
            for iteration in range(1, (self.options.iterations or DEFAULT_ITERATIONS) + 1):
                earlier = assignment
                centroids = sql.scratch(
                    "recommending/models/kmeans/centroids",
                    directions=directions,
                    assignment=earlier,
                    segments=segments,
                )
                assignment = sql.scratch(
                    "recommending/models/kmeans/assignment",
                    directions=directions,
                    centroids=centroids,
                    earlier=earlier,
                    segments=segments,
                )
                sql.drop(earlier, centroids)
                log = self._log(
                    log,
                    "recommending/models/kmeans/kmeans_iterations",
                    assignment=assignment,
                    iteration=iteration,
                )
                # A scenario that has settled stays as it is while the others go on.
                if not sql.value("recommending/models/kmeans/has_moves", assignment=assignment):
                    break
        sql.drop(directions)
        return sql.keep("recommending/models/kmeans/segment_members", assignment=assignment)
