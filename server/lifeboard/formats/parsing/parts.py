"""A file is written a part at a time, so that a large one needs little memory, and can be watched and cancelled."""

from collections.abc import Iterator
from typing import AnyStr, TypeAlias

import numpy as np

from lifeboard.life.engine import Engine
from lifeboard.life.geometry import Cells, Rect, States, View, cells_of
from lifeboard.life.limits import MAX_SIDE

CELLS_A_PART = 2**18

Parts: TypeAlias = Iterator[tuple[float, AnyStr]]
"""Each part comes with the share of the work that is done."""


def joined(parts: Parts[str]) -> str:
    return "".join(text for _, text in parts)


def extent_of(engine: Engine) -> Rect:
    """The whole of a bounded board, or the part of the plane that has life."""
    return Rect(0, 0, *engine.size) if engine.size else engine.bounds or Rect(0, 0, 1, 1)


def listed(engine: Engine) -> Iterator[tuple[float, Cells, States]]:
    """The live cells in reading order, some at a time. A large and dense pattern is never listed whole."""
    engine.quota.check_listable(population := engine.population)
    rect = extent_of(engine)
    if population > CELLS_A_PART and max(rect.width, rect.height) <= 2 * MAX_SIDE:
        for done, band in _bands(rect):
            pixels = engine.states_in(band)
            yield done, cells_of(pixels) + np.array(band[:2]), pixels[pixels > 0]
        return
    cells, states = engine.cells(), engine.states()
    for start in range(0, population, CELLS_A_PART):
        yield start / population, cells[start : start + CELLS_A_PART], states[start : start + CELLS_A_PART]


def spelt_rows(engine: Engine, dead: str, alive: str, between: str = "") -> Parts[str]:
    """Each row of `extent_of(engine)` as text, for formats that write the dead cells too."""
    rect, letters = extent_of(engine), {0: dead + between, 1: alive + between}
    engine.quota.check_listable(rect.width * rect.height)
    for done, band in _bands(rect):
        for row in engine.states_in(band):
            yield done, row.tobytes().decode().translate(letters).removesuffix(between)


def as_lines(heading: list[str], rows: Parts[str]) -> Parts[str]:
    yield 0, "".join(f"{line}\n" for line in heading)
    yield from ((done, f"{row}\n") for done, row in rows)


def _bands(rect: Rect) -> Iterator[tuple[float, View]]:
    rows = max(1, CELLS_A_PART // rect.width)
    for top in range(0, rect.height, rows):
        yield top / rect.height, View(rect.x, rect.y + top, rect.width, min(rows, rect.height - top))
