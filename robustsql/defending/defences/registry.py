"""Every defence, by the name that --defence takes. Each sets users aside before a model learns."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from robustsql.defending.defences.blocs import find_bloc_members
from robustsql.defending.defences.suspects import find_suspects
from robustsql.engine import Executor, Table
from robustsql.errors import RobustSQLError
from robustsql.options import Option, one_of, repeatable
from robustsql.recommending import (
    Fit,
    ModelChoice,
    ModelOptions,
    Recommender,
    Training,
    recommender_of,
)


@dataclass(frozen=True)
class Defence:
    # Gives the (scenario, user_key) to set aside.
    find: Callable[[Executor, Training, ModelOptions], Table]
    only_for: str | None = None


DEFENCES = {
    "filter": Defence(find_suspects),
    "blocs": Defence(find_bloc_members, only_for="rules"),
}


@dataclass(kw_only=True)
class DefenceOptions(ModelChoice):
    """The options of the recommenders, for a command that can defend them."""

    defence: Option[tuple[str, ...]] = repeatable(
        one_of(*DEFENCES),
        "Learn without the users that detect flags (filter), or, for rules, without look-alike "
        "profiles that back one rule (blocs).",
    )

    def check_defences(self, models: Collection[str]) -> None:
        for name in self.defence:
            needed = DEFENCES[name].only_for
            if needed and needed not in models:
                raise RobustSQLError(
                    f"--defence {name} works inside the {needed} recommender. "
                    f"Give --model {needed}, or use --defence filter."
                )

    def defences_of(self, model: str) -> list[str]:
        return [
            name
            for name, defence in DEFENCES.items()
            if name in self.defence and defence.only_for in (None, model)
        ]

    def defended(self, model: str) -> Fit:
        """What fits this model behind its defences.

        With any defence it is not the model's class, so the audit takes no shortcut for it.
        """
        defences = self.defences_of(model)

        def fit(sql: Executor, training: Training, options: ModelOptions) -> Recommender:
            return recommender_of(model)(sql, trusted(sql, training, options, defences), options)

        return fit if defences else recommender_of(model)


def trusted(
    sql: Executor, training: Training, options: ModelOptions, defences: Sequence[str]
) -> Training:
    """The training set without the users that these defences set aside, one after another."""
    for name in defences:
        set_aside = DEFENCES[name].find(sql, training, options)
        if set_aside.rows:
            ratings = sql.scratch(
                "defending/defences/trusted_ratings", ratings=training.ratings, set_aside=set_aside
            )
            training = replace(training, ratings=ratings)
    return training
