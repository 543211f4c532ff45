"""Checking a student's output: where it differs from the right one, why, and which classic mistakes would print it."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from lifeboard.board import Board, board_of
from lifeboard.errors import PatternError
from lifeboard.formats import detect
from lifeboard.formats.parsing.text import decoded
from lifeboard.formats.pattern import Pattern, bounded_pattern
from lifeboard.learn import mistakes
from lifeboard.learn.mistakes import Mistake
from lifeboard.life.analysis.census import Cell, Shape, World
from lifeboard.life.analysis.reasons import reason
from lifeboard.life.geometry import Edges, Pixels, Rect, View, cells_of
from lifeboard.life.quota import Quota

MOST_CELLS = 500_000
MOST_LISTED = 20
HEADING = re.compile(r"\A\s*generation \d+:?", re.I)
SIGNS = dict.fromkeys("0.-_□", 0) | dict.fromkeys("1OXx*#@█■", 1)


@dataclass
class Report:
    summary: str
    is_right: bool
    expected: Shape
    given: Shape
    extent: Rect | None
    differences: list[str] = field(default_factory=list)
    """A sentence on each of the first few cells that differ."""
    mistakes: list[Mistake] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def picture(self, widest: int) -> list[list[int]]:
        """For each cell, 2 if it should be alive, plus 1 if it was given as alive. Empty if too large to be of use."""
        rect = self.extent
        if not (self.differences and rect and max(rect.width, rect.height) <= widest):
            return []
        xs, ys = range(rect.x, rect.right), range(rect.y, rect.bottom)
        return [[2 * ((x, y) in self.expected) + ((x, y) in self.given) for x in xs] for y in ys]


class Output:
    """A student's board, in the start's coordinates."""

    def __init__(self, pattern: Pattern, start: Board, corner: Cell) -> None:
        board = board_of(pattern, start.engine.quota)
        self.size, self.cells = board.size, _shape(board)
        if pattern.rect and pattern.rect[2:] == start.size:  # The file's rectangle is the board.
            corner = pattern.rect[:2]
        if not board.size:
            self.cells = World().moved(self.cells, (-corner[0], -corner[1]))
        bounds = board.bounds
        is_cropped = bounds and bounds[:2] == (0, 0) and pattern.rect in (None, bounds) and bounds[2:] != start.size
        self.is_unplaced = bool(is_cropped and not board.size and pattern.format in ("rle", "cells"))
        """Whether the file has only the live cells' shape, and does not say where they are."""

    def is_same(self, cells: Shape, size: tuple[int, int] | None) -> bool:
        if self.size and size and self.size != size:
            return False
        return self.placed_like(cells) == cells

    def placed_like(self, cells: Shape) -> Shape:
        if not (self.is_unplaced and cells):
            return self.cells
        (x, y), (from_x, from_y) = min(cells), min(self.cells)
        moved = World().moved(self.cells, (x - from_x, y - from_y))
        return moved if moved == cells else self.cells


def check(
    start_text: str | bytes, answer_text: str | bytes, generations: int, edges: Edges | None, quota: Quota
) -> Report:
    pattern = _read(start_text, "start", quota)
    start, as_written = board_of(pattern, quota, edges), board_of(pattern, quota).bounds
    corner = (as_written.x - start.bounds.x, as_written.y - start.bounds.y) if as_written and start.bounds else (0, 0)
    answer_pattern = (start.size and _printed(answer_text, quota)) or _read(answer_text, "answer", quota)
    answer, last = Output(answer_pattern, start, corner), start.copy()
    last.advance(max(generations - 1, 0))
    end = last.copy()
    end.advance(min(generations, 1))
    expected, after = _shape(end), f"after {generations:,} {'generation' if generations == 1 else 'generations'}"
    given = answer.placed_like(expected)
    extent = Rect(0, 0, *start.size) if start.size else _around(expected | given)

    if answer.is_same(expected, start.size):
        notes = ["The answer's file does not say where its cells are, so only their shape was compared."]
        return Report(
            f"Right: that is the board {after}.", True, expected, given, extent, notes=notes * (given != answer.cells)
        )
    report = Report("", False, expected, given, extent)
    if answer.size and start.size and answer.size != start.size:
        (width, height), (right_width, right_height) = answer.size, start.size
        report.summary = (
            f"Wrong: the answer has {height} rows of {width}, but the start has {right_height} rows of {right_width}."
        )
    else:
        wrong = sorted(expected ^ given, key=lambda cell: cell[::-1])
        report.summary = (
            f"Wrong: {len(wrong):,} {'cell differs' if len(wrong) == 1 else 'cells differ'} from the board {after}."
        )
        before = _shape(last) if generations else None
        report.differences = [_difference(cell, cell in expected, before, start) for cell in wrong[:MOST_LISTED]]
    _diagnose(report, pattern, start, answer, generations)
    return report


def _read(text: str | bytes, what: str, quota: Quota) -> Pattern:
    try:
        pattern = detect.read(text, quota)
    except PatternError as error:
        raise PatternError(f"The {what} cannot be read. {error}") from None
    _check_count(len(pattern.cells) if isinstance(pattern.cells, np.ndarray) else 0)
    return pattern


def _check_count(count: int) -> None:
    if count > MOST_CELLS:
        raise PatternError(f"That is past the limit of {MOST_CELLS:,} live cells for a check.")


def _printed(text: str | bytes, quota: Quota) -> Pattern | None:
    """A bare rectangle of signs, as a program prints its board, perhaps under a heading."""
    with suppress(PatternError):
        rows = [row.strip() for row in HEADING.sub("", decoded(text, quota.max_file_bytes)).strip().split("\n")]
        signs = set("".join(rows))
        if (
            len(rows) > 1
            and len(set(map(len, rows))) == 1
            and len(rows[0]) > 1
            and signs <= SIGNS.keys()
            and len(signs) <= 2
        ):
            return bounded_pattern("json", [bytes(map(SIGNS.__getitem__, row)) for row in rows], quota)
    return None


def _shape(board: Board) -> Shape:
    _check_count(board.population)
    return frozenset(map(tuple, board.cells().tolist()))


def _around(cells: Shape) -> Rect | None:
    xs, ys = [x for x, _ in cells], [y for _, y in cells]
    return Rect(min(xs) - 1, min(ys) - 1, max(xs) - min(xs) + 3, max(ys) - min(ys) + 3) if cells else None


def _difference(cell: Cell, should_live: bool, before: Shape | None, start: Board) -> str:
    text = f"Row {cell[1]}, column {cell[0]} should be {'alive' if should_live else 'dead'}."
    if start.size and not Rect(0, 0, *start.size).holds(Rect(*cell, 1, 1)):
        return f"Row {cell[1]}, column {cell[0]} is outside the board."
    if before is not None:
        count = sum(near in before for near in World(start.rule, start.edges, start.size).around(cell))
        text += f" It was {'alive' if cell in before else 'dead'}, with {reason(start.rule, cell in before, count)}."
    return text


def _diagnose(report: Report, pattern: Pattern, start: Board, answer: Output, generations: int) -> None:
    """A program for the plane is taken to have room to spare, or else just the rectangle of the start's file."""
    own = Rect(0, 0, *start.size) if start.size else (pattern.rect or start.bounds or Rect(0, 0, 1, 1))
    own |= start.bounds or own
    margin = 0 if start.size else generations + 2
    roomy = Rect(own.x - margin, own.y - margin, own.width + 2 * margin, own.height + 2 * margin)
    effort = roomy.width * roomy.height * (generations + 1)
    if effort > mistakes.MOST_EFFORT or generations > mistakes.MOST_GENERATIONS:
        report.notes.append(
            "This is too large to try the classic mistakes on. Use a smaller board, or fewer generations."
        )
        return
    found: list[Mistake] = []
    for rect in dict.fromkeys((roomy, own)):
        cells, wraps = start.engine.render(View(*rect)).clip(0, 1), start.edges == "wrap"
        for mistake, output in mistakes.outputs(cells, start.rule, wraps, generations, is_plane=rect != roomy):
            size = (output.shape[1], output.shape[0]) if start.size else None
            if answer.is_same(_placed(output, rect, mistake is mistakes.SWAPPED), size):
                found.append(mistake)
        if mistakes.DEAD_EDGES in found:  # Then whatever made no difference there would match as well.
            found = [mistakes.DEAD_EDGES]
        if found:
            break
    report.mistakes = list(dict.fromkeys(found))
    if not found:
        untried = " Updating in place was too slow to try." * (effort > mistakes.MOST_EFFORT_IN_PLACE)
        report.notes.append(f"None of the classic mistakes gives exactly this output.{untried}")


def _placed(output: Pixels, rect: Rect, is_swapped: bool) -> Shape:
    corner = np.array([rect.y, rect.x] if is_swapped else [rect.x, rect.y])
    return frozenset(map(tuple, (cells_of(output) + corner).tolist()))
