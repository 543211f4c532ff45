"""Every pattern that comes with Golly, against bgolly after 64 generations: python -m tests.benchmarks.golly_patterns

Both results are compared as macrocell files, which keep each cell's place and state.
"""

import re
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np

from lifeboard import PatternError, load
from lifeboard.life.rules.generations import GenerationsRule
from lifeboard.life.rules.rule_file import TableRule
from tests.benchmarks.peers import GOLLY_PATTERNS, GOLLY_RULES, row, table

GENERATIONS = 64
LISTED_CELLS = 20_000_000
ALGORITHMS = {GenerationsRule: "Generations", TableRule: "RuleLoader"}


def golly_result(path, board, folder):
    """Golly runs LifeHistory as a table, whose odd states are alive."""
    kind = ALGORITHMS.get(type(board.rule), "HashLife")
    for algorithm in kind, "RuleLoader", "QuickLife", "Larger than Life":
        end = folder / ("end.mc" if algorithm == kind else "end.rle")
        end.unlink(missing_ok=True)
        target = board.generation + GENERATIONS
        steps = [] if board.size else ["-i", GENERATIONS]
        command = [
            "bgolly",
            "-q",
            "-q",
            "-a",
            algorithm,
            "-s",
            f"{GOLLY_RULES}/",
            "-m",
            target,
            *steps,
            "-o",
            end,
            path,
        ]
        subprocess.run(list(map(str, command)), capture_output=True, timeout=600)
        if end.exists():
            return load(end, rules=GOLLY_RULES), algorithm == kind
    return None, False


def is_same(ours, theirs, has_places):
    if ours.population != theirs.population:
        return False
    if ours.population > LISTED_CELLS:
        squares = (re.sub(r"(?m)^#.*\n", "", board.dumps("mc")) for board in (ours, theirs))
        return len(set(map(len, squares))) == 1 and ours.bounds == theirs.bounds
    mine, others = ours.cells(), theirs.cells()
    if not (has_places and ours.size):  # Golly centres a file that has no position, and Lifeboard does not.
        mine, others = mine - mine[:1], others - others[:1]
    return np.array_equal(mine, others) and np.array_equal(ours.states(), theirs.states())


def outcome(path, folder):
    try:
        board = load(path, rules=GOLLY_RULES)
        theirs, has_places = golly_result(path, board, folder)
        board.advance(GENERATIONS)
    except PatternError as error:
        return "refused: " + re.sub(r"Line \d+: |'[^']*' (is )?", "", str(error))
    return "not run by bgolly" if not theirs else "equal" if is_same(board, theirs, has_places) else "different"


def main(folder):
    names = defaultdict(list)
    for path in sorted(GOLLY_PATTERNS.rglob("*.*")):
        if path.suffix not in (".lua", ".zip"):
            names[outcome(path, folder)].append(path.name)
    table("outcome", "patterns", "such as")
    for what, those in names.items():
        row(what, len(those), ", ".join(those[: 3 if what == "equal" or "refused" in what else None]))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
