"""What commands do to a board. One that fails may leave it half changed: the game then puts it back."""

import numpy as np
from numpy.typing import ArrayLike

from lifeboard.board import Board
from lifeboard.errors import PatternError, WouldCutError
from lifeboard.formats.pattern import About
from lifeboard.life.factory import new_engine
from lifeboard.life.geometry import Cells, Rect
from lifeboard.life.limits import MAX_SIDE, check_coordinates
from lifeboard.life.reshape import reshaped
from lifeboard.life.selection import cells_in
from lifeboard.rooms.commands import base as commands

RANDOM_ROWS_AT_ONCE = 256


def edited(board: Board, edit: commands.Edit, random: np.random.Generator) -> Board:
    """The same board changed, or a new one."""
    match edit:
        case commands.Clear():
            board = emptied(board)
        case commands.Random():
            board = emptied(board)
            area = Rect(0, 0, *board.size) if board.size else edit.area.rect if edit.area else Rect(0, 0, 96, 54)
            _scatter(board, area, edit.density, random)
            board.about = About("Random soup")
        case commands.Paint():
            board.paint(placed(board, edit.cells, int(edit.x), int(edit.y)), edit.alive)
        case commands.Fill():
            rect = edit.selection.rect & Rect(0, 0, *board.size) if board.size else edit.selection.rect
            if board.bounds and rect.holds(board.bounds):
                board = board.with_engine(new_engine(board.edges, board.size))
            board.paint(cells_in(board.engine, rect), alive=False)
            _scatter(board, rect, edit.density, random)
        case commands.SetRule():
            board.rule = edit.rule
        case commands.Reshape():
            board = with_shape(board, edit)
    return board


def emptied(board: Board) -> Board:
    return Board(new_engine(board.edges, board.size), board.rule)


def changes_nothing(edit: commands.Edit, before: tuple[object, ...], after: tuple[object, ...]) -> bool:
    """Given `outline`s. Edits that only add or only remove cells show in the population."""
    is_one_way = isinstance(edit, commands.Paint) or (isinstance(edit, commands.Fill) and not edit.density)
    return before == after and (is_one_way or isinstance(edit, commands.SetRule | commands.Reshape))


def outline(board: Board) -> tuple[object, ...]:
    return board.population, board.rule, board.edges, board.size


def with_shape(board: Board, command: commands.Reshape) -> Board:
    size = None if command.edges == "infinite" else command.size or board.size
    if command.edges != "infinite" and size is None:
        raise PatternError("A board with edges needs a size.")
    if (command.edges, size) == (board.edges, board.size):
        return board
    changed = board.with_engine(reshaped(board.engine, command.edges, size))
    if changed.population < board.population and not command.cut:
        raise WouldCutError(board.population - changed.population)
    return changed


def placed(board: Board, offsets: ArrayLike, x: int, y: int) -> Cells:
    check_coordinates(x, y)
    cells: Cells = np.asarray(offsets, np.int64) + np.array([x, y])
    if board.size and board.edges == "wrap":
        cells %= board.size
    return cells


def _scatter(board: Board, area: Rect, density: float, random: np.random.Generator) -> None:
    if not density or not area.width:
        return
    if max(area.width, area.height) > MAX_SIDE:
        raise PatternError(f"That is past the limit of {MAX_SIDE} × {MAX_SIDE} for filling at random.")
    for y in range(area.y, area.bottom, RANDOM_ROWS_AT_ONCE):
        shape = min(RANDOM_ROWS_AT_ONCE, area.bottom - y), area.width
        board.engine.paste((random.random(shape, np.float32) < density).view(np.uint8), area.x, y)
