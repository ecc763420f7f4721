"""Segments by probabilistic latent semantic analysis, fitted by EM."""

from robustsql.engine import Table
from robustsql.recommending.models.segments import SegmentRecommender

DEFAULT_ITERATIONS = 20


class Plsa(SegmentRecommender):
    """Each latent factor is a segment, and a user may be in several."""

    name = "plsa"
    option_names = (*SegmentRecommender.option_names, "min_membership")

    def find_members(self, users: Table, items: Table) -> Table:
        masses = self._fit_masses(users, items)
        user_probabilities = self._probabilities(masses, users, of_users=True)
        self._probabilities(masses, items, of_users=False)
        return self.sql.keep(
            "recommending/models/plsa/segment_members",
            probabilities=user_probabilities,
            users=users,
            min_membership=self.options.min_membership,
        )

    def _fit_masses(self, users: Table, items: Table) -> Table:
        sql, scale, segments = self.sql, self.training.scale, self.options.segments
        weights = sql.scratch(
            "recommending/models/plsa/weights",
            ratings=self.training.ratings,
            users=users,
            items=items,
            zero=scale.lowest - scale.step,
            highest=scale.highest,
        )
        masses = sql.scratch(
            "recommending/models/plsa/first_masses",
            users=users,
            items=items,
            segments=segments,
            seed=self.training.seed,
        )
        iterations = self.options.iterations or DEFAULT_ITERATIONS
        log = None
        with sql.joins_as_written(), sql.progress("PLSA iterations", iterations) as advance:
            for iteration in range(1, iterations + 1):
                earlier = masses
                masses = sql.scratch(
                    "recommending/models/plsa/masses",
                    weights=weights,
                    masses=earlier,
                    segments=segments,
                )
                log = self._log(
                    log,
                    "recommending/models/plsa/plsa_iterations",
                    masses=masses,
                    earlier=earlier,
                    segments=segments,
                    iteration=iteration,
                )
                sql.drop(earlier)
                advance()
        sql.drop(weights)
        return masses

    def _probabilities(self, masses: Table, owners: Table, *, of_users: bool) -> Table:
        return self.sql.keep(
            "recommending/models/plsa/probabilities",
            "user_probabilities" if of_users else "item_probabilities",
            masses=masses,
            owners=owners,
            of_users=of_users,
            segments=self.options.segments,
        )
