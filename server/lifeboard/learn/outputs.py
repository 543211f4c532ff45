"""Reading what a student's program printed: one board or a run of them, perhaps with marks left in."""

import re
from typing import Literal, NamedTuple

import numpy as np

from lifeboard.board import Board, board_of
from lifeboard.errors import PatternError, quoted
from lifeboard.formats import coordinates, detect
from lifeboard.formats.parsing.text import decoded
from lifeboard.formats.pattern import Pattern
from lifeboard.formats.printed.boards import PrintedBoard
from lifeboard.formats.printouts import printed_boards
from lifeboard.life.analysis.census import Cell, Shape, World
from lifeboard.life.geometry import Pixels, Rect, Size, bounds_of, cells_of
from lifeboard.life.quota import Quota
from lifeboard.message import Message, in_turn, say

MOST_CHECKED_CELLS = 500_000
PLAIN_SIGNS = frozenset(["", ".", "#", "*"])
"""If a board uses one of these signs, it is clear which sign means dead.

Others, such as ⬜ and ⬛, are used both ways.
"""
_MARK = re.compile(r"-[1-3]|[2-5]")


class Output(NamedTuple):
    """One board, in the start's coordinates."""

    cells: Shape
    size: Size | None
    is_cropped: bool = False
    """Whether the file has only the live cells' shape, and does not say where they are."""
    heading: int | None = None
    """The generation that is printed above it."""
    around: Rect | None = None
    """The start's rectangle, if this output shows the plane in a different size, so that its position is unknown."""

    def is_same(self, cells: Shape, size: Size | None) -> bool:
        if (self.size and size and self.size != size) or self.placed_like(cells) != cells:
            return False
        if self.is_cropped or not (self.around and self.size) or has_spread(cells, self.around):
            return True
        # While life stays within the start's rectangle, a picture that lacks part of that has lost rows or columns.
        x, y = self._shift_to(cells) if cells else (0, 0)
        return Rect(self.around.x + x, self.around.y + y, *self.size).holds(self.around)

    def placed_like(self, cells: Shape) -> Shape:
        """This output's cells.

        If its position is unknown, they are moved to the likely position that best matches `cells`.
        """
        if not (cells and self.cells and (self.is_cropped or self.around)):
            return self.cells
        shifts = [(0, 0), self._shift_to(cells)]
        if self.around and self.size:
            shifts.append(((self.around.width - self.size[0]) // 2, (self.around.height - self.size[1]) // 2))
        moved = [World().moved(self.cells, shift) for shift in shifts]
        return min(moved, key=lambda one: len(one ^ cells)) if self.around or cells in moved else self.cells

    def _shift_to(self, cells: Shape) -> Cell:
        (x, y), (from_x, from_y) = min(cells), min(self.cells)
        return x - from_x, y - from_y

    def pixels(self, rect: Rect) -> Pixels | None:
        """The output as an image, or None unless it is known to show exactly that rectangle."""
        if self.size != rect[2:] or rect[:2] != (0, 0):
            return None
        pixels = np.zeros((rect.height, rect.width), np.uint8)
        for x, y in self.cells:
            pixels[y, x] = 1
        return pixels


class PrintedAnswer(NamedTuple):
    boards: list[Output]
    notes: list[Message]
    marks: list[str]
    """The numbers other than 0 and 1 in its last board."""


class StartReading(NamedTuple):
    pattern: Pattern
    signs: tuple[str, ...] = ()
    """The start's dead and live signs, in that order, if it is printed in two signs."""


def read_starts(data: str | bytes, quota: Quota) -> list[StartReading]:
    """The ways in which the start can be read, the likeliest first. O and X, or ⬜ and ⬛, have two."""
    first = next(iter(_printed_in(data, quota, None)), None)
    if not first or len(first.signs) > 2 or any(map(_MARK.fullmatch, first.signs)):
        return [StartReading(read_pattern(data, "start", quota))]
    rows, signs, usual, _, warnings = first
    if usual is not None and (_are_plain(signs) or any(map(str.isascii, signs))):
        dead_first = (signs[usual], signs[1 - usual]) if len(signs) == 2 else ()
        return [StartReading(read_pattern(data, "start", quota), dead_first)]
    starts = []
    for dead in sorted(range(2), key=lambda at: at != usual):
        _check_count(int(np.count_nonzero(rows != dead)))
        dead_sign, live_sign = (*signs, "")[dead], (*signs, "")[1 - dead]
        pattern = Pattern("json", cells_of(rows != dead), edges="dead", rect=Rect(0, 0, *rows.shape[::-1]))
        sign = quoted(dead_sign or live_sign)
        note = (
            say("{sign} was taken for a dead cell.", sign=sign)
            if dead_sign
            else say("{sign} was taken for a live cell.", sign=sign)
        )
        pattern.warnings = [*warnings, note]
        starts.append(StartReading(pattern, (dead_sign, live_sign)))
    return starts


def read_answer(
    data: str | bytes, start: Board, rect: Rect, corner: Cell, expected: Shape, signs: tuple[str, ...]
) -> PrintedAnswer:
    """`rect` and `signs` are the start's, and `corner` is where its file puts the board's cell (0, 0)."""
    quota = start.engine.quota
    if printed := _printed_in(data, quota, rect[2:]):
        answer = _from_printed(printed, World().moved(expected, (-rect.x, -rect.y)), signs)
        return answer if start.size else answer._replace(boards=[_on_plane(one, rect) for one in answer.boards])
    board = board_of(pattern := read_pattern(data, "answer", quota), quota)
    cells, bounds = shape_of(board), board.bounds
    if not board.size:
        x, y = pattern.rect[:2] if pattern.rect and pattern.rect[2:] == start.size else corner
        cells = World().moved(cells, (-x, -y))
    swapped = frozenset(cell[::-1] for cell in cells)
    if swapped == expected != cells and coordinates.read(decoded(data, quota.max_file_bytes), quota):
        return PrintedAnswer([Output(swapped, None)], [say("Rows and columns were taken in the order that fits.")], [])
    is_tight = bounds and bounds[:2] == (0, 0) and pattern.rect in (None, bounds) and bounds[2:] != start.size
    is_cropped = bool(is_tight and not board.size and pattern.format in ("rle", "cells"))
    has_grown = pattern.format == "cells" and pattern.rect and not Rect(0, 0, *rect[2:]).holds(pattern.rect)
    around = rect if has_grown and not start.size else None
    return PrintedAnswer([Output(cells, board.size, is_cropped, around=around)], board.warning_messages, [])


def bounds_of_shape(cells: Shape) -> Rect | None:
    return bounds_of(np.array(list(cells), np.int64).reshape(-1, 2))


def has_spread(cells: Shape, rect: Rect) -> bool:
    """Whether any cell is outside the rectangle."""
    xs, ys = range(rect.x, rect.right), range(rect.y, rect.bottom)
    return not all(x in xs and y in ys for x, y in cells)


def _printed_in(data: str | bytes, quota: Quota, size: Size | None) -> list[PrintedBoard]:
    try:
        return printed_boards(decoded(data, quota.max_file_bytes), quota, size)
    except PatternError:  # The caller then opens it as a pattern, which reports the error.
        return []


def _on_plane(picture: Output, rect: Rect) -> Output:
    """Place a printed board on the plane. Its position is known only if it has the start's size."""
    bounds = bounds_of_shape(picture.cells)
    return picture._replace(
        cells=World().moved(picture.cells, rect[:2]),
        is_cropped=bool(bounds and bounds[2:] == picture.size),
        around=None if picture.size == rect[2:] else rect,
    )


def _are_plain(signs: tuple[str, ...]) -> bool:
    return len(signs) > 2 or bool(PLAIN_SIGNS.intersection(signs)) or set(signs) <= {"0", "1"}


def read_pattern(data: str | bytes, what: Literal["start", "answer"], quota: Quota) -> Pattern:
    try:
        pattern = detect.read(data, quota)
    except PatternError as error:
        failure = say("The start cannot be read.") if what == "start" else say("The answer cannot be read.")
        raise PatternError(in_turn([failure, error.message])) from None
    _check_count(len(pattern.cells) if isinstance(pattern.cells, np.ndarray) else 0)
    return pattern


def shape_of(board: Board) -> Shape:
    _check_count(board.population)
    return frozenset(map(tuple, board.cells().tolist()))


def _from_printed(printed: list[PrintedBoard], expected: Shape, start_signs: tuple[str, ...]) -> PrintedAnswer:
    """If either sign could mean dead, use the start's signs, or else the reading that is closest to `expected`."""

    def output(board: PrintedBoard, dead: int) -> Output:
        _check_count(int(np.count_nonzero(alive := board.rows != dead)))
        size = alive.shape[1], alive.shape[0]
        return Output(frozenset(map(tuple, cells_of(alive).tolist())), size, heading=board.generation)

    last = printed[-1]
    signs, dead, notes = last.signs, last.dead, list(last.warnings)
    marks = [signs[at] for at in np.unique(last.rows).tolist() if _MARK.fullmatch(signs[at])]
    readings = () if _are_plain(signs) else range(len(signs))
    right_readings = [at for at in readings if _is_shape(output(last, at).cells, expected)]
    if start_signs and set(signs) <= set(start_signs):
        dead = signs.index(start_signs[0]) if start_signs[0] in signs else len(signs)
    elif "0" in signs and marks:
        dead = signs.index("0")
    elif dead is None or (right_readings and dead not in right_readings):
        dead = min(right_readings or range(max(2, len(signs))), key=lambda at: len(output(last, at).cells ^ expected))
        sign = quoted(signs[min(dead, len(signs) - 1)])
        notes.append(
            say("{sign} was taken for a dead cell, since that is closer to the right board.", sign=sign)
            if dead < len(signs)
            else say("{sign} was taken for a live cell, since that is closer to the right board.", sign=sign)
        )
    _check_count(sum(int(np.count_nonzero(board.rows != dead)) for board in printed))
    boards = [output(board, dead) for board in printed]
    is_two_signs = len(signs) <= 2 and boards[-1].cells == expected
    return PrintedAnswer(boards, list(dict.fromkeys(notes)), [] if is_two_signs else sorted(marks))


def _is_shape(cells: Shape, expected: Shape) -> bool:
    return Output(cells, None, is_cropped=True).placed_like(expected) == expected


def _check_count(count: int) -> None:
    if count > MOST_CHECKED_CELLS:
        raise PatternError(say("That is past the limit of {most} live cells for a check.", most=MOST_CHECKED_CELLS))
