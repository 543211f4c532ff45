"""Moving, turning and advancing a selection.

Its cells join whatever is alive where they land. But they stay lifted until something else changes the board,
so that a second move or turn neither carries off its neighbours nor tears at the seam of a torus.
"""

from typing import Literal, NamedTuple

import numpy as np

from lifeboard.board import Board
from lifeboard.errors import PatternError
from lifeboard.life.engine import Frozen
from lifeboard.life.geometry import Cells, Rect, bounds_of
from lifeboard.life.limits import MAX_COORDINATE, check_coordinates
from lifeboard.life.selection import cells_in
from lifeboard.rooms.game.cell_edits import emptied, placed

Turn = Literal["none", "left", "right", "flip_x", "flip_y"]


class Lifted(NamedTuple):
    rect: Rect
    offsets: Cells
    rest: Frozen
    """The board without the lifted cells."""


def moved(board: Board, rect: Rect, x: int, y: int, turn: Turn, lifted: Lifted | None) -> tuple[Board, Lifted]:
    """Move the cells in `rect` so that its corner is at (x, y). To move the same cells again, pass the last result."""
    board, lifted = _lift(board, rect, lifted)
    xs, ys = lifted.offsets.T
    from_right, from_bottom = rect.width - 1 - xs, rect.height - 1 - ys
    places = {
        "none": (xs, ys),
        "left": (ys, from_right),
        "right": (from_bottom, xs),
        "flip_x": (from_right, ys),
        "flip_y": (xs, from_bottom),
    }
    offsets = np.column_stack(places[turn])
    board.paint(placed(board, offsets, x, y))
    size = (rect.height, rect.width) if turn in ("left", "right") else (rect.width, rect.height)
    return board, Lifted(Rect(x, y, *size), offsets, lifted.rest)


def advanced(board: Board, rect: Rect, lifted: Lifted | None) -> tuple[Board, Lifted]:
    """Run the cells in `rect` for one generation, as if they were alone. The result's rectangle is just around them."""
    board, lifted = _lift(board, rect, lifted)
    alone = emptied(board)
    alone.paint(placed(alone, lifted.offsets, rect.x, rect.y))
    alone.advance()
    cells = alone.cells()
    board.paint(cells)
    if board.size and board.edges == "wrap":
        corner = np.array([rect.x - 1, rect.y - 1])
        cells = (cells - corner) % board.size + corner
    rect = bounds_of(cells) or rect
    return board, Lifted(rect, cells - np.array([rect.x, rect.y]), lifted.rest)


def _lift(board: Board, rect: Rect, lifted: Lifted | None) -> tuple[Board, Lifted]:
    """The board without the selection's cells, and those cells."""
    if lifted and lifted.rect == rect:
        return board.with_engine(lifted.rest.thaw()), lifted
    check_coordinates(rect.x, rect.y)
    if max(rect.width, rect.height) >= MAX_COORDINATE:
        raise PatternError("That selection is past the limit of 2^62 cells across. Select less.")
    offsets = cells_in(board.engine, rect) - np.array([rect.x, rect.y])
    board.paint(placed(board, offsets, rect.x, rect.y), alive=False)
    return board, Lifted(rect, offsets, board.engine.freeze())
