"""Why a cell lives or dies: its count of neighbours, and the sentence that the rule makes of that."""

from collections.abc import Iterable
from itertools import product

import numpy as np

from lifeboard.life.engine import Engine
from lifeboard.life.geometry import Pixels, Rect, View
from lifeboard.life.rule import Rule


def reason(rule: Rule, alive: bool, count: int) -> str:
    return f"{count} live {'neighbour' if count == 1 else 'neighbours'}: {_fate(rule, alive, count)}"


def either(items: Iterable[object]) -> str:
    """The items in words, as in "1, 2 or 3"."""
    *others, last = map(str, items)
    return f"{', '.join(others)} or {last}" if others else last


def lives(rule: Rule, alive: bool, count: int) -> bool:
    return count in (rule.survives if alive else rule.born)


def neighbour_counts(engine: Engine, rect: Rect) -> Pixels:
    """For each cell of `rect`, indexed [y, x]."""
    rim = Rect(rect.x - 1, rect.y - 1, rect.width + 2, rect.height + 2)
    cells = np.zeros((rim.height, rim.width), np.uint8)
    width, height = engine.size if engine.size and engine.edges == "wrap" else (0, 0)
    for across, down in product({-width, 0, width}, {-height, 0, height}):
        seen = rim._replace(x=rim.x + across, y=rim.y + down)
        if not engine.size or (seen & Rect(0, 0, *engine.size)).width:
            cells |= engine.render(View(*seen)) & 1
    return summed_around(cells)


def summed_around(rimmed: Pixels) -> Pixels:
    """The sum of the neighbours of each cell but those of the outer ring."""
    rows, columns = rimmed.shape[0] - 2, rimmed.shape[1] - 2
    total = np.zeros((rows, columns), np.uint8)
    for y, x in product(range(3), repeat=2):
        if (x, y) != (1, 1):
            total += rimmed[y : y + rows, x : x + columns]
    return total


def _fate(rule: Rule, alive: bool, count: int) -> str:
    if not alive:
        return "is born, by reproduction" if count in rule.born else "stays dead"
    if count in rule.survives:
        return "survives"
    if not rule.survives:
        return "dies, as every cell does under this rule"
    if count < min(rule.survives):
        return "dies of under-population"
    if count > max(rule.survives):
        return "dies of over-population"
    return f"dies, as this rule keeps only cells with {either(sorted(rule.survives))}"
