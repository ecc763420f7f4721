"""The defence that --defence takes. It sets users aside before a model learns."""

from dataclasses import dataclass

from robustsql.defending.defences.suspects import without_suspects
from robustsql.engine import Executor
from robustsql.options import Option, one_of, repeatable
from robustsql.recommending import (
    Fit,
    ModelChoice,
    ModelOptions,
    Recommender,
    Training,
    recommender_of,
)

DEFENCES = ("filter",)


@dataclass(kw_only=True)
class DefenceOptions(ModelChoice):
    """The options of the recommenders, for a command that can defend them."""

    defence: Option[tuple[str, ...]] = repeatable(
        one_of(*DEFENCES), "Learn without the users that detect flags."
    )

    def defended(self, model: str) -> Fit:
        """What fits this model behind the defence, if there is one.

        It is then not the model's class, so the audit takes no shortcut for it.
        """

        def fit(sql: Executor, training: Training, options: ModelOptions) -> Recommender:
            return recommender_of(model)(sql, without_suspects(sql, training), options)

        return fit if self.defence else recommender_of(model)
