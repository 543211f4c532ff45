"""Moving, turning and advancing a selection.

Its cells join whatever is alive where they land. But they stay lifted until something else changes the board,
so that a second move or turn neither carries off its neighbours nor tears at the seam of a torus.
"""

from typing import NamedTuple

import numpy as np

from lifeboard.board import Board
from lifeboard.errors import RefusedError
from lifeboard.life.engine import Frozen
from lifeboard.life.geometry import Cells, Rect, States, bounds_of
from lifeboard.life.limits import MAX_COORDINATE, check_coordinates
from lifeboard.life.rules.facing import Turn, turned_states
from lifeboard.life.rules.rule import Rule
from lifeboard.life.selection import cells_and_states_in, tight_bounds
from lifeboard.message import say
from lifeboard.rooms.game.cell_edits import emptied, placed


class Lifted(NamedTuple):
    rect: Rect
    offsets: Cells
    states: States
    rest: Frozen
    """The board without the lifted cells."""

    def cells_on(self, board: Board) -> Cells:
        return placed(board, self.offsets, self.rect.x, self.rect.y)

    def put_on(self, board: Board) -> None:
        board.set_cells(self.cells_on(board), self.states)

    def has_same_cells(self, other: "Lifted", board: Board) -> bool:
        mine, others = self.cells_on(board), other.cells_on(board)
        if bounds_of(mine) != bounds_of(others):
            return False
        mine, others = np.column_stack((mine, self.states)), np.column_stack((others, other.states))
        return np.array_equal(mine[np.lexsort(mine.T)], others[np.lexsort(others.T)])


def lift(board: Board, rect: Rect, last: Lifted | None) -> tuple[Board, Lifted]:
    """The board without the cells in `rect`, and those cells. Pass `last` to lift just the same cells again."""
    if last and _wrapped(last.rect, board) == _wrapped(rect, board):
        return board.with_engine(last.rest.thaw()), last._replace(rect=rect)
    check_coordinates(rect.x, rect.y)
    if max(rect.width, rect.height) >= MAX_COORDINATE:
        raise RefusedError(say("That selection is past the limit of 2^62 cells across. Select less."))
    offsets, states = _offsets_and_states(board, rect)
    board.paint(placed(board, offsets, rect.x, rect.y), alive=False)
    return board, Lifted(rect, offsets, states, board.engine.freeze())


def moved(lifted: Lifted, x: int, y: int, turn: Turn, rule: Rule) -> Lifted:
    """The cells, turned, with their rectangle's corner at (x, y)."""
    (xs, ys), (_, _, width, height) = lifted.offsets.T, lifted.rect
    if rule.is_hexagonal and turn != "none":
        return _turned_hexagons(lifted, turn)
    from_right, from_bottom = width - 1 - xs, height - 1 - ys
    places = {
        "none": (xs, ys),
        "left": (ys, from_right),
        "right": (from_bottom, xs),
        "flip_x": (from_right, ys),
        "flip_y": (xs, from_bottom),
    }
    size = (height, width) if turn in ("left", "right") else (width, height)
    states = np.array(turned_states(rule)[turn], np.uint8)[lifted.states]
    return Lifted(Rect(x, y, *size), np.column_stack(places[turn]), states, lifted.rest)


def _turned_hexagons(lifted: Lifted, turn: Turn) -> Lifted:
    """Hexagons turn by a sixth. Their new rectangle is just around them, and has the same middle as they had."""
    if not (bounds := bounds_of(lifted.offsets)):
        return lifted
    middle = np.array([bounds.x + bounds.width // 2, bounds.y + bounds.height // 2])
    xs, ys = lifted.offsets.T
    places = {"left": (ys, ys - xs), "right": (xs - ys, xs), "flip_x": (ys - xs, ys), "flip_y": (xs - ys, -ys)}
    cells = np.column_stack(places[turn])
    offsets = cells - cells.min(axis=0)
    size = offsets.max(axis=0) + 1
    x, y = (middle - size // 2).tolist()
    return lifted._replace(rect=Rect(lifted.rect.x + x, lifted.rect.y + y, *size.tolist()), offsets=offsets)


def advanced(lifted: Lifted, board: Board) -> Lifted:
    """The cells one generation later, as if they were alone on the board, in a rectangle that is just around them."""
    alone = emptied(board)
    lifted.put_on(alone)
    alone.advance()
    rect = tight_bounds(alone.engine) or lifted.rect
    return Lifted(rect, *_offsets_and_states(alone, rect), lifted.rest)


def _offsets_and_states(board: Board, rect: Rect) -> tuple[Cells, States]:
    cells, states = cells_and_states_in(board.engine, rect)
    return cells - np.array([rect.x, rect.y]), states


def _wrapped(rect: Rect, board: Board) -> Rect:
    if board.size and board.edges == "wrap":
        return rect._replace(x=rect.x % board.size[0], y=rect.y % board.size[1])
    return rect
