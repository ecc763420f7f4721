"""What a year of tiny nightly runs takes in the workspace, and what pruning gives back."""

import time

import robustsql
from robustsql.workspace.removal import remove_runs
from tests.scratch import fresh_path

NIGHTS = 365
KEPT = 30


def report():
    source, db = fresh_path(".csv"), fresh_path(".duckdb")
    source.write_text("basket_id,item_id\n1,milk\n1,tea\n2,milk\n2,tea\n3,milk\n3,jam\n")
    print("| Runs | Workspace, MB | CPU seconds of the last run |\n|---|--:|--:|")
    for night in range(1, NIGHTS + 1):
        started = time.process_time()
        robustsql.mine(source, min_count=1, db=db)
        if night in (2, KEPT, NIGHTS):
            seconds = time.process_time() - started
            print(f"| {night} | {db.stat().st_size / 1e6:.1f} | {seconds:.2f} |", flush=True)
    print(f"| pruned to {KEPT} | {remove_runs(db, [], keep=KEPT).bytes_after / 1e6:.1f} | |")
