"""The classic ways to get Life wrong, each as a program that can be run on a board of 0 and 1."""

from collections.abc import Callable, Iterator

import numpy as np
from msgspec import Struct

from lifeboard.life.analysis.reasons import lives, summed_around
from lifeboard.life.geometry import Pixels
from lifeboard.life.rule import Rule

MOST_EFFORT = 100_000_000
"""Effort is the number of cells times the number of generations."""
MOST_EFFORT_IN_PLACE = 2_000_000
MOST_GENERATIONS = 2000


class Mistake(Struct, frozen=True):
    name: str
    advice: str


IN_PLACE = Mistake(
    "updating in place without keeping the old state",
    "Later cells are judged by neighbours that have already changed. Write to a copy, or use marks.",
)
WRAPPING = Mistake(
    "wrapping the edges", "Beyond the edge there are no neighbours. Do not take indices modulo the size."
)
NOT_WRAPPING = Mistake("not wrapping the edges", "On this board, cells on opposite edges are neighbours.")
DEAD_EDGES = Mistake(
    "stopping at the edges of the file's rectangle",
    "This start is on the infinite plane. If your board has edges, choose dead edges for the check.",
)
MINUS_ONE = Mistake(
    "index −1 wrapping two sides",
    "In Python, index −1 is the last item, so the top and left edges see the far side. Check for it.",
)
ITSELF = Mistake("counting the cell itself", "Of the nine cells in the square, skip the middle one.")
NO_DIAGONALS = Mistake("skipping diagonals", "A cell has eight neighbours, not four.")
BIRTH_ON_TWO = Mistake("birth on two", "Two neighbours keep a live cell alive, but do not bring a dead one to life.")
NO_BIRTH = Mistake("never giving birth", "Dead cells have to be judged too.")
BORDER_DEAD = Mistake("a border left dead", "The outer rows and columns have to be worked out too.")
BORDER_KEPT = Mistake("a border left as it was", BORDER_DEAD.advice)
SWAPPED = Mistake("rows and columns swapped", "A cell is board[row][column], which is board[y][x].")
TOO_FEW = Mistake("a generation too few", "Check the loop's bounds, and that it is the new board that is printed.")
TOO_MANY = Mistake("a generation too many", "Check the loop's bounds, and that the step is not called twice.")


def step(cells: Pixels, rule: Rule, wraps: bool) -> Pixels:
    """One generation, with no mistake."""
    return _judged(cells, summed_around(_rimmed(cells, wraps)), rule)


def overwritten(cells: Pixels, rule: Rule, wraps: bool) -> tuple[Pixels, Pixels]:
    """The naive update, which writes each cell as it goes. Returns the board, and the counts that it went by."""
    (height, width), rows, counts = cells.shape, cells.tolist(), np.zeros_like(cells)

    def beside(at: int, length: int) -> list[int]:
        return [near % length for near in (at - 1, at, at + 1) if wraps or 0 <= near < length]

    columns = [beside(x, width) for x in range(width)]
    for y, row in enumerate(rows):
        near_rows = [rows[near] for near in beside(y, height)]
        for x in range(width):
            counts[y, x] = count = sum(near[column] for near in near_rows for column in columns[x]) - row[x]
            row[x] = int(lives(rule, row[x], count))
    return np.array(rows, np.uint8), counts


def outputs(
    start: Pixels, rule: Rule, wraps: bool, generations: int, is_plane: bool = False
) -> Iterator[tuple[Mistake, Pixels]]:
    """What a program with each mistake would print. If it should have run the plane, having edges is one too."""

    def counting(count: Callable[[Pixels], Pixels]) -> Callable[[Pixels], Pixels]:
        return lambda cells: _judged(cells, count(cells), rule)

    def inside_only(border: Callable[[Pixels], Pixels]) -> Callable[[Pixels], Pixels]:
        def program(cells: Pixels) -> Pixels:
            result = border(cells)
            result[1:-1, 1:-1] = step(cells, rule, wraps)[1:-1, 1:-1]
            return result

        return program

    def under(born: frozenset[int]) -> Callable[[Pixels], Pixels]:
        return lambda cells: step(cells, Rule(born, rule.survives), wraps)

    right, last = under(rule.born), generations - 1
    programs: list[tuple[Mistake, Callable[[Pixels], Pixels], int]] = [
        (IN_PLACE, lambda cells: overwritten(cells, rule, wraps)[0], generations),
        (NOT_WRAPPING if wraps else WRAPPING, lambda cells: step(cells, rule, not wraps), generations),
        (MINUS_ONE, counting(lambda cells: summed_around(np.pad(np.pad(cells, (1, 0), "wrap"), (0, 1)))), generations),
        (ITSELF, counting(lambda cells: summed_around(_rimmed(cells, wraps)) + cells), generations),
        (NO_DIAGONALS, counting(lambda cells: summed_around(_rimmed(cells, wraps), diagonals=False)), generations),
        (BIRTH_ON_TWO, under(rule.born | {2}), generations),
        (BIRTH_ON_TWO, under(frozenset({2})), generations),
        (NO_BIRTH, under(frozenset()), generations),
        (BORDER_DEAD, inside_only(np.zeros_like), generations),
        (BORDER_KEPT, inside_only(np.copy), generations),
        (SWAPPED, right, generations),
        (TOO_FEW, right, last),
        (TOO_MANY, right, generations + 1),
    ]
    for mistake, program, count in [(DEAD_EDGES, right, generations)] * is_plane + programs:
        if count < 0 or (mistake is IN_PLACE and start.size * count > MOST_EFFORT_IN_PLACE):
            continue
        cells = start
        for _ in range(count):
            cells = program(cells)
        yield mistake, cells.T if mistake is SWAPPED else cells


def _rimmed(cells: Pixels, wraps: bool) -> Pixels:
    return np.pad(cells, 1, "wrap") if wraps else np.pad(cells, 1)


def _judged(cells: Pixels, counts: Pixels, rule: Rule) -> Pixels:
    fates: Pixels = np.array([[lives(rule, alive, count) for count in range(10)] for alive in (False, True)], np.uint8)
    judged: Pixels = fates[cells, counts]
    return judged
