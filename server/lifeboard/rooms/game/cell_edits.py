"""What edits do to a board's cells. One that fails may leave the board half changed: `Game.edit` puts it back."""

from contextlib import suppress

import numpy as np
from numpy.typing import ArrayLike

from lifeboard.board import Board
from lifeboard.errors import RefusedError, WouldLoseError
from lifeboard.life.edges import Edges, fitted
from lifeboard.life.factory import new_engine
from lifeboard.life.geometry import Cells, Rect, Size, States
from lifeboard.life.limits import check_coordinates, check_size
from lifeboard.life.quota import GUEST_LISTED_CELLS
from lifeboard.life.reshape import reshaped
from lifeboard.life.selection import cells_in, pieces_of
from lifeboard.life.soups import sprinkle
from lifeboard.message import say, say_count


def emptied(board: Board) -> Board:
    return Board(new_engine(board.edges, board.size, board.engine.quota, board.rule), board.rule)


def painted(board: Board, cells: Cells, states: States | int) -> Board | None:
    """The board with these cells set, or None if they all had those states already."""
    if board.rule.states > 2 and board.population > GUEST_LISTED_CELLS:
        board.set_cells(cells, states)
        return board  # There are too many states to compare, so this counts as a change.
    population, before = board.population, board.states() if board.rule.states > 2 else None
    board.set_cells(cells, states)
    is_same = board.population == population and (before is None or np.array_equal(before, board.states()))
    return None if is_same else board


def filled(board: Board, rect: Rect, density: float, random: np.random.Generator) -> Board:
    """The board, or a new one, with the cells in `rect` replaced by random ones of that density."""
    if board.bounds and rect.holds(board.bounds):
        board = board.with_engine(emptied(board).engine)
    for piece, _ in pieces_of(board.engine, rect):
        board.paint(cells_in(board.engine, piece), alive=False)
        if density:
            sprinkle(board.engine, board.rule, piece, density, random)
    return board


def with_shape(board: Board, edges: Edges, size: Size | None, may_cut: int = 0) -> Board:
    """A new board with those edges and that size, or the same board if it has them already."""
    size = None if edges == "infinite" else size or board.size
    if edges != "infinite" and size is None:
        raise RefusedError(say("A board with edges needs a size."))
    if size:
        check_size(*size)
        edges = fitted(edges, size)
    if (edges, size) == (board.edges, board.size):
        return board
    engine, (x, y) = reshaped(board.engine, board.rule, edges, size)
    if (lost := board.population - engine.population) > may_cut:
        raise WouldLoseError(
            say_count("{count} live cell would be cut off.", "{count} live cells would be cut off.", lost)
        )
    changed = board.with_engine(engine)
    changed.shift = board.shift[0] - x, board.shift[1] - y
    changed.take_about(board)
    return changed


def with_settings_of(earlier: Board, present: Board) -> Board:
    """An earlier board with the present one's name and labels, and if no cell is lost, its rule, size and edges."""
    with suppress(WouldLoseError):
        earlier = with_shape(earlier, present.edges, present.size)
    if not earlier.loss_under(present.rule):
        earlier.change_rule(present.rule)
    earlier.take_about(present)
    return earlier


def placed(board: Board, offsets: ArrayLike, x: int, y: int) -> Cells:
    check_coordinates(x, y)
    cells: Cells = np.asarray(offsets, np.int64) + np.array([x, y])
    if board.size and board.edges == "wrap":
        if len(cells) and (np.ptp(cells, axis=0) >= board.size).any():
            raise RefusedError(say("That is larger than this board, and would wrap onto itself."))
        cells %= board.size
    return cells
