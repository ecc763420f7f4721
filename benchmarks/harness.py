"""Times one robustsql command beside its peers, after checking that the answers agree."""

import gc
import os
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from statistics import median
from typing import Any

import robustsql
from robustsql.commands.hide import LEAK_STATUS
from robustsql.options import flag_of
from tests.scratch import fresh_path

# Short jobs are repeated, and their median taken, until they have used this much time.
SECONDS_PER_TIMING = 2.0
MOST_REPEATS = 5


@dataclass(frozen=True)
class Peer:
    """`work` is timed, from the stored input on. `check` raises unless it agrees with our run."""

    name: str
    work: Callable[[], Any]
    check: Callable[[robustsql.Run, Any], None]
    # How many times as fast as this peer we aim to be.
    target: float | None = None
    # For a peer that is timed on part of the job: the whole job over that part.
    scale: float = 1.0


@dataclass(frozen=True)
class Contest:
    label: str
    command: str
    source: object
    options: dict[str, object]
    peers: list[Peer] = field(default_factory=list)


def data_folder() -> Path:
    if "ROBUSTSQL_DATA" not in os.environ:
        sys.exit("Set ROBUSTSQL_DATA to the folder of real data sets (see docs/architecture.md).")
    return Path(os.environ["ROBUSTSQL_DATA"])


@cache
def generated_file(kind: str, **options: object) -> Path:
    path = fresh_path(".parquet")
    robustsql.generate(kind, db=fresh_path(), out=path, **options)
    return path


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    seconds: list[float] = []
    while len(seconds) < MOST_REPEATS and sum(seconds) < SECONDS_PER_TIMING:
        result = None
        gc.collect()
        started = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - started)
    return median(seconds), result


def through_python(contest: Contest) -> robustsql.Run:
    return getattr(robustsql, contest.command)(contest.source, db=fresh_path(), **contest.options)


def through_cli(contest: Contest) -> float:
    """Runs the command in a new process, and returns its peak memory in MB."""
    words = [contest.command, str(contest.source), "--db", str(fresh_path())]
    for name, value in contest.options.items():
        if isinstance(value, bool):
            words.append(flag_of(name if value else f"no_{name}"))
        else:
            for each in value if isinstance(value, list) else [value]:
                words += [flag_of(name), str(each)]
    # A child's ru_maxrss starts at its parent's, so the child reads its own high-water mark.
    program = (
        "import atexit, pathlib, robustsql.cli; "
        "atexit.register(lambda: print(pathlib.Path('/proc/self/status').read_text())); "
        "robustsql.cli.main()"
    )
    done = subprocess.run([sys.executable, "-c", program, *words], capture_output=True, text=True)
    # The paper's hiding methods leave rules minable, and say so in their exit status.
    assert done.returncode in (0, LEAK_STATUS), done.stderr
    return int(done.stdout.rpartition("VmHWM:")[2].split()[0]) / 1024


def measure(contest: Contest) -> str:
    """One row of a Markdown table."""
    ours, run = timed(lambda: through_python(contest))
    cli, peak = timed(lambda: through_cli(contest))
    ratios = []
    for peer in contest.peers:
        seconds, answer = timed(peer.work)
        peer.check(run, answer)
        seconds *= peer.scale
        aim = f" (aim {peer.target:g}x)" if peer.target else ""
        ratios.append(f"{peer.name} {seconds:.2f} s: **{seconds / ours:.2f}x**{aim}")
    return f"| {contest.label} | {ours:.2f} | {cli:.2f} | {peak:,.0f} | {'; '.join(ratios)} |"
