"""The cells in a rectangle of a board. On a torus, a rectangle that runs past one side goes on from the other."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray

from lifeboard.errors import PatternError
from lifeboard.life.engine import Engine
from lifeboard.life.geometry import Cells, Rect, States, View, cells_of
from lifeboard.life.limits import MAX_COORDINATE, MAX_SIDE
from lifeboard.message import say

MAX_SELECTED_CELLS = 4_000_000


def pieces_of(engine: Engine, rect: Rect) -> Iterator[tuple[Rect, tuple[int, int]]]:
    """The parts of the board that `rect` covers, each with the distance from there to its place in `rect`."""
    if not engine.size:
        yield rect, (0, 0)
        return
    shifts = [
        (start - start % side, start - start % side + side) if engine.edges == "wrap" and length <= side else (0,)
        for start, length, side in zip(rect[:2], rect[2:], engine.size, strict=True)
    ]
    for dx, dy in product(*shifts):
        if (piece := Rect(rect.x - dx, rect.y - dy, rect.width, rect.height) & Rect(0, 0, *engine.size)).width:
            yield piece, (dx, dy)


def cells_in(engine: Engine, rect: Rect) -> Cells:
    return cells_and_states_in(engine, rect)[0]


def cells_and_states_in(engine: Engine, rect: Rect) -> tuple[Cells, States]:
    """The live cells in `rect`, and their states. Coordinates lie within `rect`, even past the side of a torus."""
    found, states = [np.empty((0, 2), np.int64)], [np.empty(0, np.uint8)]
    for piece, shift in pieces_of(engine, rect):
        if max(map(abs, shift)) > MAX_COORDINATE:
            raise PatternError(say("That selection is past the limit of ±2^62."))
        if (piece := piece & (engine.bounds or Rect(0, 0, 0, 0))).width:
            cells, their_states = _cells_in_piece(engine, piece, sum(map(len, found)))
            found.append(cells + shift)
            states.append(their_states)
    return np.concatenate(found), np.concatenate(states)


def tight_bounds(engine: Engine) -> Rect | None:
    """The smallest rectangle around the live cells, which on a torus may run past the right side or the bottom."""
    bounds = engine.bounds
    if not (bounds and engine.size and engine.edges == "wrap"):
        return bounds
    pixels = engine.states_in(View(*bounds))
    x, width = _tight_span(np.flatnonzero(pixels.any(axis=0)) + bounds.x, engine.size[0])
    y, height = _tight_span(np.flatnonzero(pixels.any(axis=1)) + bounds.y, engine.size[1])
    return Rect(x, y, width, height)


def _tight_span(places: NDArray[np.intp], side: int) -> tuple[int, int]:
    """The start and length of the shortest span that covers these places on an axis that wraps.

    In a tie, the span that does not cross the seam wins.
    """
    gaps = np.diff(places, prepend=places[-1] - side)
    return int(places[gaps.argmax()]), side - int(gaps.max()) + 1


def _cells_in_piece(engine: Engine, rect: Rect, count_so_far: int) -> tuple[Cells, States]:
    """Read a small rectangle as an image. For a vast one, list all the board's cells and keep those inside."""
    if rect.width * rect.height <= MAX_SIDE**2:
        pixels = engine.states_in(View(*rect))
        _check_count(engine, count_so_far + int(np.count_nonzero(pixels)))
        cells = cells_of(pixels)
        cells += (rect.x, rect.y)
        return cells, pixels[pixels > 0]
    _check_count(engine, engine.population)
    cells = engine.cells()
    inside = ((cells >= (rect.x, rect.y)) & (cells < (rect.right, rect.bottom))).all(axis=1)
    return cells[inside], engine.states()[inside]


def _check_count(engine: Engine, count: int) -> None:
    if count > MAX_SELECTED_CELLS:
        raise PatternError(
            say("That selection is past the limit of {most} live cells. Select less.", most=MAX_SELECTED_CELLS)
        )
    engine.quota.check_listable(count)
