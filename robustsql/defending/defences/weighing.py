"""Sets what a defence gains beside what it costs, in a `defence_effects` table and in notes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from robustsql.auditing import ExperimentOptions, Grid, run_grid, with_models
from robustsql.data.ratings import Ratings
from robustsql.defending.defences.registry import DefenceOptions
from robustsql.engine import Executor, Table
from robustsql.recommending import Fit, Training, recommender_of
from robustsql.recommending.evaluation.accuracy import measure_accuracy
from robustsql.recommending.evaluation.splits import Split

MOST_TEST_USERS = 100
# In the order of defences/headline.sql, each with its format.
MEASURES = {
    "the hit ratio under the worst attack": ".1%",
    "NDCG": ".3f",
    "NMAE": ".1%",
    "coverage": ".1%",
}


@dataclass(frozen=True)
class Comparison:
    """Compares each defended model with the same model undefended."""

    sql: Executor
    ratings: Ratings
    models: Sequence[str]
    options: DefenceOptions
    seed: int

    def after_evaluating(self, split: Split, accuracy: Table) -> None:
        self._report(accuracy, self._accuracy(split, self._undefended(), "undefended"))

    def after_auditing(self, grid: Grid, results: Table, options: ExperimentOptions) -> None:
        sql = self.sql
        with sql.throwaway():
            plain = run_grid(sql, with_models(sql, grid, self._undefended(), options))
            gains = sql.collect(
                "defending/defences/defence_gains",
                "defence_gains",
                results=results,
                outcomes=plain.outcomes,
                scenarios=plain.scenarios,
                top=options.top,
            )
        self._report_costs_for(grid.holdout.test_users, gains)

    def after_recommending(self, training: Training) -> None:
        """`training` is what the defences left."""
        sql, users = self.sql, self.ratings.users
        set_aside = sql.keep("defending/defences/set_aside", users=users, trusted=training.ratings)
        if not set_aside.rows:
            sql.note("The defence set no user aside, so it changed nothing.")
            return
        sql.note(f"The defence set aside {set_aside.rows:,} of {users.rows:,} users (set_aside).")
        self._report_costs_for(
            sql.scratch(
                "defending/defences/test_sample",
                trusted=training.ratings,
                count=min(MOST_TEST_USERS, (users.rows - set_aside.rows) // 5),
                seed=self.seed,
            )
        )

    def _undefended(self) -> dict[str, Fit]:
        return {name: recommender_of(name) for name in self.models}

    def _report_costs_for(self, test_users: Table, gains: Table | None = None) -> None:
        table = self.sql.scratch(
            "defending/defences/test_split", ratings=self.ratings.table, test_users=test_users
        )
        split = Split(table, folds=1, is_by_users=True)
        undefended = self._undefended()
        defended = {name: self.options.defended(name) for name in undefended}
        self._report(
            self._accuracy(split, defended, "defended"),
            self._accuracy(split, undefended, "undefended"),
            gains,
        )

    def _accuracy(self, split: Split, fits: Mapping[str, Fit], side: str) -> Table:
        into = f"{side}_predictions"
        return measure_accuracy(self.sql, self.ratings, split, fits, self.options, self.seed, into)

    def _report(self, defended: Table, undefended: Table, gains: Table | None = None) -> None:
        sql = self.sql
        effects = sql.keep(
            "defending/defences/defence_effects",
            defended=defended,
            undefended=undefended,
            gains=gains,
        )
        for model, *figures in sql.rows("defending/defences/headline", effects=effects):
            changes = (
                f"{measure} from {before:{form}} to {after:{form}}"
                for (measure, form), before, after in zip(
                    MEASURES.items(), figures[::2], figures[1::2], strict=True
                )
                if before is not None and after is not None
            )
            sql.note(f"For {model}, the defence takes {', '.join(changes)}.")
