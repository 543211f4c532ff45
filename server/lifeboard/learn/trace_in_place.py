"""Running `game_of_life` line by line, as a debugger would, beside the naive update that it avoids."""

import ast
import inspect
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

import numpy as np
from msgspec import Struct

from lifeboard.board import Board
from lifeboard.errors import PatternError
from lifeboard.learn.mistakes import fates_of
from lifeboard.learn.parts import on_board, pixels_in, surroundings
from lifeboard.learn.programs import Program
from lifeboard.life.geometry import Rect
from lifeboard.life.in_place import Rows, live_neighbours, mark_and_settle
from lifeboard.life.rules.two_state import LIFE, LIFE_COUNTS
from lifeboard.message import Words, say

MAX_TRACED_SIDE = 12
EXERCISE = [[0, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]]


class TraceStep(Struct):
    """The state just after a line has run."""

    line: int
    """An index into the trace's `source`."""
    is_settling: bool
    """Whether the line belongs to the second pass, which turns the marks back into 0 and 1."""
    is_counting: bool
    """Whether the line called `live_neighbours`."""
    cell: tuple[int, int] | None = None
    value: int | None = None
    neighbours: int | None = None


class NaiveUpdate(Struct):
    """The result of overwriting each cell at once: the board, the counts of neighbours it used, and its wrong cells."""

    rows: Rows
    counts: Rows
    wrong: list[tuple[int, int]]


class Trace(Struct):
    rows: Rows
    note: Words
    source: list[str]
    """The function, without its docstring."""
    counting_source: list[str]
    """`live_neighbours`, whose own lines are not steps."""
    steps: list[TraceStep]
    naive: NaiveUpdate


def rows_to_trace(board: Board, selection: Rect | None) -> tuple[Rows, Words]:
    """The selection, a small board or a small pattern, or else the exercise's own example; and a note on the choice."""
    whole = Rect(0, 0, *board.size) if board.size else None
    choices = [on_board(board, selection)] if selection else [whole, surroundings(board)]
    for rect in choices:
        if rect and rect.width and max(rect.width, rect.height) <= MAX_TRACED_SIDE:
            differs = board.rule != LIFE or selection or board.edges not in ("dead", "infinite")
            note: Words = (
                say("The function always uses Life's rule, and ignores any cells outside these.") if differs else ""
            )
            return pixels_in(board, rect).tolist(), note
    if selection:
        raise PatternError(
            say(
                "Select at most {width} × {height} cells to walk through.",
                width=str(MAX_TRACED_SIDE),
                height=str(MAX_TRACED_SIDE),
            )
        )
    note = say(
        "This is the classic example. To walk through your own cells, select at most {width} × {height} of them first.",
        width=str(MAX_TRACED_SIDE),
        height=str(MAX_TRACED_SIDE),
    )
    return EXERCISE, note


def trace(rows: Rows, note: Words = "") -> Trace:
    source, result, steps = _Source(), [list(row) for row in rows], []
    finished_line: int | None = None

    def on_line(frame: FrameType, _event: str, _argument: object) -> Any:
        """Python calls this before each line, and so just after the one before."""
        nonlocal finished_line
        if frame.f_code is not mark_and_settle.__code__:
            return None
        line = frame.f_lineno - frame.f_code.co_firstlineno + 1
        if finished_line and not source.is_loop_exit(finished_line, line):
            steps.append(source.step(finished_line, frame.f_locals))
        finished_line = line
        return on_line

    previous = sys.gettrace()
    sys.settrace(on_line)
    try:
        mark_and_settle(result)
    finally:
        sys.settrace(previous)
    naive, counts = Program(fates_of(LIFE_COUNTS), "dead", "rows").step(np.array(rows, np.uint8))
    wrong = [(x, y) for y, x in np.argwhere(naive != result).tolist()]
    listings = list(source.shown.values()), list(_lines_of(live_neighbours).values())
    return Trace(rows, note, *listings, steps, NaiveUpdate(naive.tolist(), counts.tolist(), wrong))


class _Source:
    """The lines of `mark_and_settle`, counted from 1, and what its syntax tree says of each."""

    def __init__(self) -> None:
        function = _tree_of(mark_and_settle)
        *_, marking, self._settling = function.body
        self.shown = _lines_of(mark_and_settle)
        self._loops = {node.lineno: node for node in ast.walk(function) if isinstance(node, ast.For)}
        self._cell_loops = marking.body[0], self._settling.body[0]

    def is_loop_exit(self, line: int, next_line: int) -> bool:
        """A `for` line runs once more after its last item, only to find that there is no other."""
        return line in self._loops and next_line != self._loops[line].body[0].lineno

    def step(self, line: int, names: dict[str, Any]) -> TraceStep:
        step = TraceStep(
            list(self.shown).index(line), _has(self._settling, line), live_neighbours.__name__ in self.shown[line]
        )
        if any(_has(loop, line) for loop in self._cell_loops):
            x, row = names["x"], names["row"]
            step.cell, step.value = (x, next(y for y, other in enumerate(names["board"]) if other is row)), row[x]
            if not step.is_settling:
                step.neighbours = names["neighbours"]
        return step


def _tree_of(function: Callable[..., object]) -> Any:
    return ast.parse(inspect.getsource(function)).body[0]


def _lines_of(function: Callable[..., object]) -> dict[int, str]:
    """By their numbers, without the docstring and the blank lines, so that they fit on a projector."""
    docstring, lines = _tree_of(function).body[0], inspect.getsource(function).splitlines()
    return {
        number: line.partition("  # noqa")[0]
        for number, line in enumerate(lines, 1)
        if line and not _has(docstring, number)
    }


def _has(statement: Any, line: int) -> bool:
    return bool(statement.lineno <= line <= statement.end_lineno)
