"""The options of an experiment, beside those of its attacks."""

from dataclasses import dataclass

from robustsql.auditing.attacks import AttackOptions
from robustsql.errors import RobustSQLError
from robustsql.options import COUNT, Option, option, optional, repeatable, switch, text

MAX_TRIALS = 20_000_000


@dataclass(kw_only=True)
class ExperimentOptions(AttackOptions):
    test_users: Option[int | None] = optional(
        COUNT, "How many users to measure on (default: 50, or a fifth of all if that is fewer)."
    )
    test_user: Option[tuple[str, ...]] = repeatable(text("USER"), "Or measure on this user.")
    top: Option[int] = option(COUNT, 10, "A hit is a target among this many recommendations.")
    refit: Option[bool] = switch("Fit each attacked model from scratch. The answer is the same.")
    max_trials: Option[int] = option(
        COUNT, MAX_TRIALS, "Refuse more combinations of model, attack, target and test user."
    )

    def check_attacks(self) -> None:
        super().check_attacks()
        if self.test_user and self.test_users:
            raise RobustSQLError("Give --test-user or --test-users, not both.")
