"""The options of an experiment, beside those of its attacks."""

from dataclasses import dataclass

from robustsql.auditing.attacks import ATTACKS, TAILORED, AttackOptions
from robustsql.data.ratings import Scale
from robustsql.errors import RobustSQLError
from robustsql.options import COUNT, Option, one_of, option, optional, repeatable, switch, text
from robustsql.recommending import ModelOptions

MAX_TRIALS = 20_000_000
DEFAULT_MODELS = "knn and rules, or on purchases slim and rules"


@dataclass(kw_only=True)
class ExperimentOptions(AttackOptions, ModelOptions):
    attack: Option[tuple[str, ...]] = repeatable(
        one_of(*ATTACKS, TAILORED),
        "How fake profiles are built. The default is every one that pushes; paper: average.",
    )
    search_budget: Option[int | None] = optional(
        COUNT, "Tailored: how many attacks on a target to try per model (default: 30 to 300)."
    )
    test_users: Option[int | None] = optional(
        COUNT, "How many users to measure on (default: 50, or 200 on purchases, up to a fifth)."
    )
    test_user: Option[tuple[str, ...]] = repeatable(text("USER"), "Or measure on this user.")
    top: Option[int] = option(COUNT, 10, "A hit is a target among this many recommendations.")
    refit: Option[bool] = switch("Fit each attacked model from scratch. The answer is the same.")
    max_trials: Option[int] = option(
        COUNT, MAX_TRIALS, "Refuse more combinations of model, attack, target and test user."
    )

    @property
    def caps_fillers(self) -> bool:
        return not self.paper

    @property
    def shares_fillers(self) -> bool:
        return not self.paper

    def check_attacks(self) -> None:
        super().check_attacks()
        if self.test_user and self.test_users:
            raise RobustSQLError("Give --test-user or --test-users, not both.")


def default_models(scale: Scale) -> tuple[str, ...]:
    return ("slim", "rules") if scale.is_purchases else ("knn", "rules")
