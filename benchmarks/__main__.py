"""`python -m benchmarks [MODULE [WORD]]` runs every bench_*.py, or one, or its rows with a word.

A module gives `contests()`, or a `report()` that prints a table of its own, or both.
"""

import sys
from importlib import import_module
from pathlib import Path

from benchmarks.harness import measure

only_module, only_word = [*sys.argv[1:], "", ""][:2]
for path in sorted(Path(__file__).parent.glob(f"bench_{only_module or '*'}.py")):
    module = import_module(f"benchmarks.{path.stem}")
    print(f"\n## {module.__doc__.splitlines()[0]}\n")
    if hasattr(module, "contests"):
        print("| Job | Python, s | CLI, s | Peak MB | Peers: their time over ours in Python |")
        print("|---|--:|--:|--:|---|")
        for contest in module.contests():
            if only_word in contest.label:
                print(measure(contest), flush=True)
    if hasattr(module, "report") and not only_word:
        module.report()
