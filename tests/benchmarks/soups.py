"""`lifeboard soups` beside a script that drives bgolly over the same soups: python -m tests.benchmarks.soups

The script is told when each soup settles, and only has bgolly run it that far, as many at once as there are cores.
"""

import csv
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import lifeboard
from tests.benchmarks.peers import bgolly, check_equal, ms, row, seconds, table
from tests.learn.test_experiments import DENSITIES, experiment
from tests.support.classroom import Classroom
from tests.support.wire import Server


def compared(side, trials, folder):
    options = "--size", f"{side}x{side}", "--density", "0.35", "--trials", str(trials), "-o", folder / "soups.csv"
    ours = min(
        seconds(lambda: subprocess.run([sys.executable, "-m", "lifeboard", "soups", *options])) for _ in range(2)
    )
    rows = list(csv.DictReader((folder / "soups.csv").read_text().splitlines()))
    for one in rows:
        (folder / f"{one['seed']}.rle").write_text(
            lifeboard.soup(side, side, density=0.35, seed=int(one["seed"])).dumps()
        )

    def in_golly(one):
        printed = bgolly("-b", "-m", one["settled_at"], folder / f"{one['seed']}.rle")
        check_equal(re.findall(r"pop (\S+)", printed)[-1].replace(",", ""), one["population"])

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        theirs = seconds(lambda: list(pool.map(in_golly, rows)))
    row(f"{trials:,} of {side} × {side}", ms(ours), ms(theirs), f"{theirs / ours:.1f}×")


if __name__ == "__main__":
    table("soups", "the whole command", "bgolly", "faster by")
    with tempfile.TemporaryDirectory() as name:
        for side, trials in (64, 200), (64, 3000), (256, 200), (1024, 8):
            compared(side, trials, Path(name))
    with Server() as server, Classroom(server) as room:
        conditions = [{"density": percent / 100} for percent in DENSITIES]
        for who, page in ("a host, first", room.host), ("a host", room.host), ("a guest", room.join()):
            took = seconds(lambda page=page, who=who: experiment(room, page, conditions, 20, seed=len(who)))
            print(f"The usual experiment for {who}: {ms(took)}")
