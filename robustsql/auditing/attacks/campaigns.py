"""A campaign makes the fake profiles of one attack."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from robustsql.engine import Executor, Table


@dataclass(frozen=True, kw_only=True)
class Campaign(ABC):
    """One attack at one filler size. Each target is attacked apart, with profiles of its own."""

    attack: str
    is_nuke: bool
    filler_size: Fraction
    targets: tuple[int, ...]
    # The number of profiles at each attack size. A smaller attack is the start of a larger one.
    sizes: dict[Fraction, int]
    ratings_per_profile: int
    # (target_key, item_key, points), if it is measured only on the users who like these items.
    segment: Table | None = None
    # The one model that it was made for, if any.
    model: str | None = None

    @property
    def most_profiles(self) -> int:
        return max(self.sizes.values())

    @property
    def ratings_per_target(self) -> int:
        return self.most_profiles * self.ratings_per_profile

    @property
    def is_flat(self) -> bool:
        """Whether each profile is known to give one rating to everything but the target."""
        return False

    @property
    def shared_items(self) -> int:
        """How many items, beside the target, its profiles may all hold."""
        return self.ratings_per_profile

    @property
    def shares_fillers(self) -> bool:
        """Whether the profiles of any two targets hold the same items, but for a few."""
        return False

    def meets(self, model: str) -> bool:
        return self.model in (None, model)

    @abstractmethod
    def fake_ratings(self, sql: Executor, targets: Sequence[int]) -> Table:
        """A scratch table (target_key, user_key, item_key, points), at the largest size.

        The keys of each target's profiles count on from the last real user's.
        """
