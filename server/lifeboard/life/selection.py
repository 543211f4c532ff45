"""The cells in a rectangle of a board."""

import numpy as np

from lifeboard.errors import PatternError
from lifeboard.life.engine import Engine
from lifeboard.life.geometry import Cells, Rect, View, cells_of
from lifeboard.life.limits import MAX_SIDE

MAX_SELECTED_CELLS = 4_000_000


def cells_in(engine: Engine, rect: Rect) -> Cells:
    """A small rectangle can be cut from any pattern, and a vast one from a pattern of few cells."""
    rect &= engine.bounds or Rect(0, 0, 0, 0)
    if not rect.width:
        return np.empty((0, 2), np.int64)
    if rect.width * rect.height <= MAX_SIDE**2:
        pixels = engine.render(View(*rect))
        _check_count(engine, int(np.count_nonzero(pixels)))
        cells = cells_of(pixels)
        cells += (rect.x, rect.y)
        return cells
    _check_count(engine, engine.population)
    cells = engine.cells()
    inside: Cells = cells[((cells >= (rect.x, rect.y)) & (cells < (rect.right, rect.bottom))).all(axis=1)]
    return inside


def _check_count(engine: Engine, count: int) -> None:
    if count > MAX_SELECTED_CELLS:
        raise PatternError(f"That selection is past the limit of {MAX_SELECTED_CELLS:,} live cells. Select less.")
    engine.quota.check_listable(count)
