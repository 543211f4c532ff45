"""Reading what a student's program printed: one board or a run of them, perhaps with marks left in."""

import re
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from lifeboard.board import Board, board_of
from lifeboard.errors import PatternError, quoted
from lifeboard.formats import coordinates, detect
from lifeboard.formats.parsing.text import decoded
from lifeboard.formats.pattern import Pattern
from lifeboard.formats.printed import PrintedBoard, printed_boards
from lifeboard.life.analysis.census import Cell, Shape, World
from lifeboard.life.geometry import Pixels, Rect, Size, cells_of
from lifeboard.life.quota import Quota

MOST_CELLS = 500_000
PLAIN_SIGNS = frozenset(["", ".", "#", "*"])
"""Beside one of these, it is clear which sign is the dead one. Others, such as ⬜ and ⬛, are used both ways."""


class Output(NamedTuple):
    """One board, in the start's coordinates."""

    cells: Shape
    size: Size | None
    is_unplaced: bool = False
    """Whether the file has only the live cells' shape, and does not say where they are."""
    heading: int | None = None
    """The generation that is printed above it."""

    def is_same(self, cells: Shape, size: Size | None) -> bool:
        return not (self.size and size and self.size != size) and self.placed_like(cells) == cells

    def placed_like(self, cells: Shape) -> Shape:
        if not (self.is_unplaced and cells):
            return self.cells
        (x, y), (from_x, from_y) = min(cells), min(self.cells)
        moved = World().moved(self.cells, (x - from_x, y - from_y))
        return moved if moved == cells else self.cells

    def pixels(self, rect: Rect) -> Pixels | None:
        """None unless it is known to be a picture of just that rectangle."""
        if self.size != rect[2:] or rect[:2] != (0, 0):
            return None
        pixels = np.zeros((rect.height, rect.width), np.uint8)
        for x, y in self.cells:
            pixels[y, x] = 1
        return pixels


class Answer(NamedTuple):
    boards: list[Output]
    notes: list[str]
    marks: list[str]
    """The numbers other than 0 and 1 in its last board."""


def read_answer(data: str | bytes, start: Board, rect: Rect, corner: Cell, expected: Shape) -> Answer:
    """`rect` is the start's rectangle, and `corner` is where its file puts the board's cell (0, 0)."""
    quota, printed = start.engine.quota, []
    with suppress(PatternError):  # Opening it, below, gives the cause.
        printed = printed_boards(decoded(data, quota.max_file_bytes), quota, rect[2:])
    # On the plane, a lone picture may be cropped to its cells, and opening it knows that.
    if printed and (start.size or printed[1:] or printed[0].dead is None):
        return _from_printed(printed, expected)
    board = board_of(pattern := read_pattern(data, "answer", quota), quota)
    cells, bounds = shape_of(board), board.bounds
    if not board.size:
        x, y = pattern.rect[:2] if pattern.rect and pattern.rect[2:] == start.size else corner
        cells = World().moved(cells, (-x, -y))
    swapped = frozenset(cell[::-1] for cell in cells)
    if swapped == expected != cells and coordinates.read(decoded(data, quota.max_file_bytes), quota):
        return Answer([Output(swapped, None)], ["Rows and columns were taken in the order that fits."], [])
    is_cropped = bounds and bounds[:2] == (0, 0) and pattern.rect in (None, bounds) and bounds[2:] != start.size
    is_unplaced = bool(is_cropped and not board.size and pattern.format in ("rle", "cells"))
    return Answer([Output(cells, board.size, is_unplaced)], board.warnings, [])


def read_pattern(data: str | bytes, what: str, quota: Quota) -> Pattern:
    try:
        pattern = detect.read(data, quota)
    except PatternError as error:
        raise PatternError(f"The {what} cannot be read. {error}") from None
    _check_count(len(pattern.cells) if isinstance(pattern.cells, np.ndarray) else 0)
    return pattern


def shape_of(board: Board) -> Shape:
    _check_count(board.population)
    return frozenset(map(tuple, board.cells().tolist()))


def _from_printed(printed: list[PrintedBoard], expected: Shape) -> Answer:
    """Where either sign could be the dead one, it takes the reading that is nearer to what is expected."""

    def output(board: PrintedBoard, dead: int) -> Output:
        _check_count(int(np.count_nonzero(alive := board.rows != dead)))
        size = alive.shape[1], alive.shape[0]
        return Output(frozenset(map(tuple, cells_of(alive).tolist())), size, heading=board.generation)

    last = printed[-1]
    signs, dead, notes = last.signs, last.dead, list(last.warnings)
    marks = [signs[at] for at in np.unique(last.rows).tolist() if re.fullmatch(r"-[1-3]|[2-5]", signs[at])]
    is_plain = len(signs) > 2 or PLAIN_SIGNS.intersection(signs) or set(signs) <= {"0", "1"}
    right_readings = [] if is_plain else [at for at in range(len(signs)) if output(last, at).cells == expected]
    if "0" in signs and marks:
        dead = signs.index("0")
    elif dead is None or (right_readings and dead not in right_readings):
        dead = min(range(max(2, len(signs))), key=lambda at: len(output(last, at).cells ^ expected))
        state = "dead" if dead < len(signs) else "live"
        sign = quoted(signs[min(dead, len(signs) - 1)])
        notes.append(f"{sign} was taken for a {state} cell, which is the nearer reading.")
    _check_count(sum(int(np.count_nonzero(board.rows != dead)) for board in printed))
    boards = [output(board, dead) for board in printed]
    is_two_signs = len(signs) <= 2 and boards[-1].cells == expected
    return Answer(boards, list(dict.fromkeys(notes)), [] if is_two_signs else sorted(marks))


def _check_count(count: int) -> None:
    if count > MOST_CELLS:
        raise PatternError(f"That is past the limit of {MOST_CELLS:,} live cells for a check.")
