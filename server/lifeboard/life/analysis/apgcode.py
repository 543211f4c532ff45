"""An object's apgcode: its name in Catagolue, which is the same for every phase and orientation.

`formats/apgcode.py` reads one.
"""

import re
from collections.abc import Collection, Iterable
from itertools import product

Cell = tuple[int, int]

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
STRIP_ROWS, LONGEST_GAP = 5, 39


def apgcode_of(phases: Collection[Collection[Cell]], moves: bool) -> str:
    """Of the ways to spell the object, this is the shortest, and of those the first in ASCII order."""
    ways = product(phases, (1, -1), (1, -1), (1, -1))
    spellings = (_spelt((across * x, down * y)[::order] for x, y in cells) for cells, across, down, order in ways)
    prefix = f"xq{len(phases)}" if moves else f"xp{len(phases)}" if len(phases) > 1 else f"xs{len(*phases)}"
    return f"{prefix}_{min(spellings, key=lambda text: (len(text), text))}"


def _spelt(cells: Iterable[tuple[int, ...]]) -> str:
    xs, ys = zip(*cells, strict=True)
    left, top = min(xs), min(ys)
    strips = [[0] * (max(xs) - left + 1) for _ in range((max(ys) - top) // STRIP_ROWS + 1)]
    for x, y in zip(xs, ys, strict=True):
        strips[(y - top) // STRIP_ROWS][x - left] |= 1 << (y - top) % STRIP_ROWS
    text = "z".join("".join(DIGITS[column] for column in strip).rstrip("0") for strip in strips)
    return re.sub(f"0{{2,{LONGEST_GAP}}}", lambda gap: _gap(len(gap[0])), text)


def _gap(columns: int) -> str:
    return "w" if columns == 2 else "x" if columns == 3 else f"y{DIGITS[columns - 4]}"
