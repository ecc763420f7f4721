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
    # (target_key, item_key, points) that all of a target's profiles share.
    selected: Table | None = None
    aims_at_segment: bool = False

    @property
    def most_profiles(self) -> int:
        return max(self.sizes.values())

    @property
    def ratings_per_target(self) -> int:
        return self.most_profiles * self.ratings_per_profile

    @abstractmethod
    def fake_ratings(self, sql: Executor, targets: Sequence[int]) -> Table:
        """A scratch table (target_key, user_key, item_key, points), at the largest size.

        The keys of each target's profiles count on from the last real user's.
        """
