"""What the benchmarks share: soups, timing, and the programs that they run beside Lifeboard."""

import os
import platform
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

import lifeboard
from lifeboard.life.geometry import cells_of

GOLLY_PATTERNS = Path(os.environ.get("GOLLY_PATTERNS", "/usr/share/golly/Patterns"))
GOLLY_RULES = GOLLY_PATTERNS.parent / "Rules"
REPEATS = 5


def soup(side):
    return (np.random.default_rng(side).random((side, side)) < 0.5).astype(np.uint8)


def soup_board(side, grid=""):
    board = lifeboard.loads(f"x = 0, y = 0, rule = B3/S23{grid}\n!")
    board.paint(cells_of(soup(side)))
    return board


def golly_file(name):
    return next(GOLLY_PATTERNS.rglob(name + "*"))


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def lifeboard_run(path, generations, repeats=REPEATS):
    """Seconds to advance, at best, and the population then. Each try starts with an empty cache."""
    tries = []
    for _ in range(repeats):
        board = lifeboard.load(path, rules=GOLLY_RULES)
        tries.append((seconds(lambda b=board: (b.advance(generations), b.population)), board.population))
        del board
    return min(tries)


def bgolly(*arguments, timeout=None):
    if not shutil.which("bgolly"):
        sys.exit("This benchmark runs beside bgolly. On Debian: apt-get install golly")
    command = ["bgolly", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=timeout).stdout


def golly_run(path, generations, *options, repeats=REPEATS, timeout=None):
    """The same for bgolly, by its own clock, so that starting and loading are left out."""
    tries = []
    for _ in range(repeats):
        counts = re.findall(r"(?m)^(\S+) pop (\S+)$", bgolly(*options, "-b", "-m", generations, path, timeout=timeout))
        tries.append((float(counts[-1][0]) - float(counts[0][0]), exact_or_near(counts[-1][1])))
    return min(tries)


def exact_or_near(text):
    return float(text) if "e" in text else int(text.replace(",", ""))


def check_equal(*populations):
    if len(set(populations)) != 1:
        sys.exit(f"The populations differ: {populations}")


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def table(*headings):
    print(f"\n{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    row(*headings)
    row(*["---"] * len(headings))


def ms(duration):
    return f"{duration * 1000:,.1f} ms"
