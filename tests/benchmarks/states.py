"""Rules of many states, and wider ones, beside bgolly: python -m tests.benchmarks.states"""

import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from statistics import geometric_mean

from lifeboard import PatternError, load
from lifeboard.life.rules.rule_file import TableRule
from tests.benchmarks.peers import (
    GOLLY_PATTERNS,
    GOLLY_RULES,
    check_equal,
    golly_file,
    golly_run,
    lifeboard_run,
    ms,
    row,
    soup_board,
    table,
)

SOUP_GENERATIONS = 200
GENERATIONS_RULES = "/2/3", "345/2/4", "45678/2478/25", "2-a/23/5", "345/2-a/4"
WIDER_RULES = {
    "R5,C0,M1,S34..58,B34..45,NM": "Larger than Life",
    "R7,C5,M1,S20..60,B30..50,NN": "Larger than Life",
    "R10,C0,M1,S100..190,B110..170,NC": "Larger than Life",
    "R50,C0,M1,S2800..5100,B2800..5100,NM": "Larger than Life",
    "R50,C0,M1,S1400..2550,B1400..2550,NN": "Larger than Life",
    "B245/S3H": "QuickLife",
    "B013568/S01": "QuickLife",
    "B0123478/S01234678": "QuickLife",
}
FIRST_GENERATIONS, LONG_RUN = 1000, 2**15
GOLLYS_SECONDS, LONG_TRIES = 4, 3


def soups(path):
    table(f"1024 × 1024 torus, {SOUP_GENERATIONS} generations", "Lifeboard", "bgolly, Generations", "faster by")
    for rule in GENERATIONS_RULES:
        board = soup_board(1024, ":T1024,1024")
        board.rule = rule
        path.write_text(board.dumps("rle"))
        ours, population = lifeboard_run(path, SOUP_GENERATIONS)
        theirs, their_population = golly_run(path, SOUP_GENERATIONS, "-a", "Generations", repeats=1)
        check_equal(population, their_population)
        row(rule, ms(ours), ms(theirs), f"{theirs / ours:.0f}×")


def wider_rules(path):
    table(f"1024 × 1024 torus, {SOUP_GENERATIONS} generations", "Lifeboard", "bgolly", "faster by")
    for rule, algorithm in WIDER_RULES.items():
        board = soup_board(1024, ":T1024,1024")
        board.rule = rule
        path.write_text(board.dumps("rle"))
        ours, population = lifeboard_run(path, SOUP_GENERATIONS, repeats=3)
        theirs, their_population = golly_run(path, SOUP_GENERATIONS, "-a", algorithm, repeats=1)
        check_equal(population, their_population)
        row(rule, ms(ours), ms(theirs), f"{theirs / ours:.1f}×")


def table_patterns():
    for path in sorted(GOLLY_PATTERNS.rglob("*.*")):
        try:
            if path.suffix != ".zip" and isinstance((board := load(path, rules=GOLLY_RULES)).rule, TableRule):
                yield path, board.generation, board.size
        except PatternError:
            pass


def ratio(path, start, size, generations):
    """Golly gets the better of single steps and one leap. On a bounded grid it can only take single steps."""
    ours, population = lifeboard_run(path, generations, repeats=3 if generations == FIRST_GENERATIONS else 1)
    steps = [1] if size else [generations] + [1] * (generations == FIRST_GENERATIONS and ours < 0.02)
    options = "-a", "RuleLoader", "-s", f"{GOLLY_RULES}/", "-i"
    theirs, their_population = min(golly_run(path, start + generations, *options, step, repeats=1) for step in steps)
    check_equal(population, their_population)
    return ours, theirs


def tables():
    patterns = list(table_patterns())
    times = {path.name: ratio(path, *rest, FIRST_GENERATIONS) for path, *rest in patterns}
    ratios = sorted((theirs / ours, name) for name, (ours, theirs) in times.items())
    table(f"{len(ratios)} rule-table patterns, {FIRST_GENERATIONS:,} generations", "faster than RuleLoader by")
    row("geometric mean", f"{geometric_mean(times for times, _ in ratios):.1f}×")
    for times, name in (*ratios[:4], ratios[len(ratios) // 2], ratios[-1]):
        row(name, f"{times:.2f}×")
    print(f"\nLifeboard is the faster on {sum(times > 1 for times, _ in ratios)}.")


def long_runs():
    """Only patterns on the plane, where Golly can leap, and which it finishes in a few seconds.

    The two take turns, so that a busy machine slows both.
    """
    lifeboard_run(golly_file("primes.mc"), LONG_RUN, repeats=1)  # This loads the kernels.
    ratios, options = {}, ("-a", "RuleLoader", "-s", f"{GOLLY_RULES}/", "-i", LONG_RUN)
    for path, start, size in table_patterns():
        if not size:
            with suppress(subprocess.TimeoutExpired):
                tries = []
                for _ in range(LONG_TRIES):
                    golly = golly_run(path, start + LONG_RUN, *options, repeats=1, timeout=GOLLYS_SECONDS)
                    tries.append((golly, lifeboard_run(path, LONG_RUN, repeats=1)))
                (theirs, their_population), (ours, population) = map(min, zip(*tries, strict=True))
                check_equal(population, their_population)
                ratios[path.name] = theirs / ours, ours
    table(f"{len(ratios)} rule-table patterns, {LONG_RUN:,} generations", "faster than RuleLoader by", "Lifeboard")
    row("geometric mean", f"{geometric_mean(times for times, _ in ratios.values()):.2f}×", "")
    for name, (times, ours) in sorted(ratios.items(), key=lambda item: item[1]):
        if times < 0.75 or name in ("primes.mc", "Langtons-Ant.rle"):
            row(name, f"{times:.2f}×", ms(ours))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        soups(Path(folder, "soup.rle"))
        wider_rules(Path(folder, "soup.rle"))
    tables()
    long_runs()
