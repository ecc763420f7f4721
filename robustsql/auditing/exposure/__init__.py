"""Says how large an attack on each item has to be: by proof, and by search."""

from robustsql.auditing.exposure.guarantee import prove_bounds
from robustsql.auditing.exposure.search import SIZES_TRIED, find_smallest_attacks

__all__ = ["SIZES_TRIED", "find_smallest_attacks", "prove_bounds"]
