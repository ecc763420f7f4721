"""The interface of every recommender.

A scenario is one training set: a fold, or the data under one attack. Three shapes of table pass
through the interface, and each has an integer `scenario` column:

    profiles  (scenario, user_key, item_key, points), one row per rating
    wanted    (scenario, user_key, item_key)
    scores    (scenario, user_key, item_key, score, leaning), with no row for "no prediction"

`score` ranks a user's items. `leaning` is above 0 when the model expects a like, and its size is
how sure the model is. Both are rounded, so that equal scores compare equal.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import ClassVar

from robustsql.data.baskets import Baskets
from robustsql.data.ratings import Scale
from robustsql.data.tokens import token_baskets
from robustsql.engine import Executor, Table
from robustsql.errors import RobustSQLError
from robustsql.recommending.batches import Load
from robustsql.recommending.options import ModelOptions

# The models that take baskets, for the message of those that do not.
PURCHASE_MODELS = "slim, rules or popular"


@dataclass(frozen=True)
class Ids:
    """The tables (user_key, user_id) and (item_key, item_id, label), where a label is text."""

    users: Table
    items: Table


@dataclass(frozen=True)
class Training:
    """What a recommender learns from. `ratings` has the shape of profiles."""

    ratings: Table
    scale: Scale
    seed: int = 0
    # An attack may leave a model with nothing to say. Otherwise that is an error.
    may_be_empty: bool = False
    # For a model that works in the user's own ids.
    ids: Ids | None = None

    @property
    def is_baskets(self) -> bool:
        """Whether these are purchases: each user is a basket, which likes all that it holds."""
        return self.scale.is_purchases

    def tokens(self, sql: Executor) -> Baskets:
        """Each user as a basket of likes and dislikes."""
        baskets = token_baskets(sql, self.ratings, self.is_baskets)
        if not (sql.keep_all and self.ids):
            return baskets
        labels = sql.scratch(
            "data/tokens/token_labels", items=self.ids.items, is_baskets=self.is_baskets
        )
        return replace(baskets, labels=labels)


class Recommender(ABC):
    """Making one fits it: a model for each scenario of the training set."""

    # What --model calls it.
    name: ClassVar[str]
    # Whether a score is a rating. If it is not, only a positive score is recommended.
    predicts_ratings: ClassVar[bool]
    # Whether it can learn from baskets, which have no ratings.
    takes_baskets: ClassVar[bool] = False
    # Whether it takes every rating for a purchase, so that a cart is a profile on any data.
    ignores_ratings: ClassVar[bool] = False
    # The fields of ModelOptions that it reads.
    option_names: ClassVar[tuple[str, ...]] = ()

    # Set by `fit`: the model learned nothing that tells one profile from another.
    is_trivial = False

    def __init__(self, sql: Executor, training: Training, options: ModelOptions) -> None:
        self.check_scale(training.scale)
        self.sql = sql
        self.training = training
        self.options = options
        self.fit()

    @property
    def counts_pairs(self) -> bool:
        """Whether a fit visits every two items of each profile."""
        return False

    @classmethod
    def check_scale(cls, scale: Scale) -> None:
        """Refuse purchases if the model needs ratings. A command may ask before it fits any."""
        if scale.is_purchases and not cls.takes_baskets:
            raise RobustSQLError(
                f"--model {cls.name} needs ratings that differ, and this source holds purchases. "
                f"Choose {PURCHASE_MODELS}, or name the ratings with --rating-col."
            )

    @abstractmethod
    def fit(self) -> None:
        """Make the model's tables from `self.training`."""

    @abstractmethod
    def score(self, profiles: Table, wanted: Table | None = None) -> Table:
        """Scores for the items that each profile has not rated: all of them, or the wanted."""

    @abstractmethod
    def score_left_out(self, profiles: Table) -> Table:
        """A score for each rating, exactly as if its profile lacked that one rating.

        The profiles' users must be outside the training set.
        """

    @abstractmethod
    def explain(self, profiles: Table, wanted: Table, ids: Ids) -> Table:
        """The evidence for the wanted scores, one row per piece.

        The columns are scenario, user_key, item_key, `position` (1 is the strongest), `reason`
        (a short phrase) and the model's own figures.
        """

    def publish(self, ids: Ids) -> None:  # noqa: B027
        """Keep the model's own tables in the run, with real ids, if it has any to show."""

    def related(self) -> Table | None:
        """(item_key, related_key, score) of the items that go together, if the model knows."""
        return None

    def load(self) -> Load:
        """What one profile costs in `recommend`, or in any scoring of wanted pairs."""
        return Load(base=2 * self.item_count())

    def item_count(self) -> int:
        count: int = self.sql.value("recommending/item_count", ratings=self.training.ratings)
        return count

    def recommend(self, profiles: Table, top: int) -> Table:
        """The first `top` rows of `rank` for each profile."""
        return self.rank(self.score(profiles), top)

    def rank(self, scores: Table, top: int | None = None) -> Table:
        """(scenario, user_key, rank, item_key, score) of the items that may be recommended."""
        return self.sql.scratch(
            "recommending/ranks", scores=scores, top=top, predicts_ratings=self.predicts_ratings
        )


# A recommender's class, or a function that wraps one.
Fit = Callable[[Executor, Training, ModelOptions], Recommender]
