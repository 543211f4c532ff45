"""Who drew what in the current generation, so that a guest's strokes can be taken out from among the others'.

Taking one out leaves the board as if it had never been made: where a later stroke covers a cell, that cell stays.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lifeboard.board import Board
from lifeboard.errors import RefusedError
from lifeboard.life.geometry import Cells, Rect, States, View, bounds_of
from lifeboard.message import say

HOST = 0
"""The author of whatever is not drawn by a guest on the shared board. A guest's author is their number."""
MAX_STROKE_CELLS, GUEST_STROKE_CELLS = 100_000, 10_000
GUEST_STROKE_SIDE = 2048
GUEST_REACH = 500
"""How many cells a guest's stroke may add to the width or height of a pattern on the plane."""
MOST_FOR_ONE, MOST_FOR_ALL = (1000, 20_000), (15_000, 300_000)
"""How many strokes, and cells in them, are remembered in one generation for one guest and for all."""


class Stroke(NamedTuple):
    author: int
    generation: int
    cells: Cells
    before: States
    """The states that its cells had before it."""


Strokes = tuple[Stroke, ...]


def current(strokes: Strokes, board: Board) -> Strokes:
    return strokes if strokes and strokes[-1].generation == board.generation else ()


def with_stroke(strokes: Strokes, author: int, board: Board, cells: Cells) -> Strokes:
    """Record a stroke, before its cells are painted. A guest's is refused if it could not be taken back later."""
    strokes = current(strokes, board)
    if author == HOST:  # A host's stroke is recorded only so that it stays when a guest's below it goes.
        return strokes and _covered(strokes, cells)
    cells = np.unique(cells, axis=0)
    own = [stroke for stroke in strokes if stroke.author == author]
    for some, (most_strokes, most_cells) in (own, MOST_FOR_ONE), (strokes, MOST_FOR_ALL):
        if len(some) >= most_strokes or sum(len(stroke.cells) for stroke in some) + len(cells) > most_cells:
            raise RefusedError(say("That is all that can be drawn in one generation."))
    return (*strokes, Stroke(author, board.generation, cells, _states(board, cells)))


def with_area(strokes: Strokes, board: Board, rect: Rect) -> Strokes:
    """Record that the host changed `rect`, so that taking back a guest's stroke leaves that part alone."""
    if not (strokes := current(strokes, board)):
        return ()
    drawn = {cell for stroke in strokes for cell in _pairs(stroke.cells)}
    inside = [cell for cell in drawn if rect.holds(Rect(*cell, 1, 1))]
    return _covered(strokes, np.array(inside, np.int64).reshape(-1, 2))


def taken_back(strokes: Strokes, author: int, last: bool, board: Board) -> Strokes:
    """Take the author's last stroke off the board, or all of them. Returns those that are left."""
    strokes = current(strokes, board)
    places = [at for at, stroke in enumerate(strokes) if stroke.author == author]
    if not places:
        raise RefusedError(say("There are no strokes of this generation to take back."))
    first = places[-1] if last else places[0]
    left, restored = list(strokes[:first]), dict[tuple[int, int], int]()
    for stroke in strokes[first:]:
        before = zip(_pairs(stroke.cells), stroke.before.tolist(), strict=True)
        if stroke.author == author:
            for cell, state in before:
                restored.setdefault(cell, state)
        else:
            left.append(stroke._replace(before=np.array([restored.pop(*pair) for pair in before], np.uint8)))
    # The rule may have lost states since the strokes were made.
    board.set_cells(list(restored), np.array(list(restored.values()), np.uint8).clip(0, board.rule.states - 1))
    return tuple(left)


def _covered(strokes: Strokes, cells: Cells) -> Strokes:
    return (*strokes, Stroke(HOST, strokes[-1].generation, cells, np.zeros(len(cells), np.uint8)))


def _pairs(cells: Cells) -> Iterator[tuple[int, int]]:
    return map(tuple, cells.tolist())


def _states(board: Board, cells: Cells) -> States:
    rect = bounds_of(cells)
    if rect is None or len(cells) > GUEST_STROKE_CELLS or max(rect.width, rect.height) > GUEST_STROKE_SIDE:
        raise RefusedError(say("That stroke is too large for the shared board. Zoom in to draw."))
    if (life := None if board.size else board.bounds) and _growth(life, rect) > GUEST_REACH:
        raise RefusedError(say("That is too far from everyone else. Draw nearer to the pattern."))
    xs, ys = (cells - (rect.x, rect.y)).T
    states: States = board.engine.states_in(View(*rect))[ys, xs]
    return states


def _growth(life: Rect, rect: Rect) -> int:
    return max((life | rect).width - life.width, (life | rect).height - life.height)
