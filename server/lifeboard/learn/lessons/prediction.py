"""A `predict` step: everyone marks what they think the next generation is, within one frame."""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from lifeboard.board import Board
from lifeboard.errors import PatternError
from lifeboard.formats.states.letters import picture_of
from lifeboard.learn.lessons.boards import step_board, with_board
from lifeboard.learn.lessons.model import Step
from lifeboard.learn.parts import on_board, pixels_in, surroundings
from lifeboard.life.analysis.reasons import blocks_in, fates_under, with_rim
from lifeboard.life.geometry import Rect, cells_of
from lifeboard.life.quota import Quota
from lifeboard.life.rules.rule import two_state

MAX_SIDE = 64

Mark = tuple[int, int]
"""A cell, counted from the frame's corner."""


class CellResult(Struct):
    x: int
    y: int
    verdict: Literal["right", "missed", "extra"] | None
    is_alive: bool
    lives: bool
    reason: str
    votes: int
    """How many of the class marked this cell. Only hosts are told."""


class Prediction:
    def __init__(self, step: Step) -> None:
        board = step_board(step, Quota.scratch())
        self.frame = _frame_on(board, Rect(*step.frame) if step.frame else None)
        self.alive: list[Mark] = [(x, y) for x, y in cells_of(pixels_in(board, self.frame)).tolist()]
        self._fates = fates_under(two_state(board.rule, "A prediction"))
        self._blocks = blocks_in(board.engine, self.frame).tolist()
        self.answer = frozenset((cell.x, cell.y) for cell in self.judged(None, Counter()) if cell.lives)

    def check_marks(self, marks: Collection[Mark]) -> None:
        if not all(0 <= x < self.frame.width and 0 <= y < self.frame.height for x, y in marks):
            raise PatternError("Some of those marks are outside the frame.")

    def verdict(self, marks: Collection[Mark]) -> tuple[bool, str]:
        marked = set(marks)
        right, missed, extra = map(len, (marked & self.answer, self.answer - marked, marked - self.answer))
        return marked == self.answer, f"{right} right, {missed} missed, {extra} extra."

    def judged(self, marks: Collection[Mark] | None, votes: Counter[Mark]) -> Iterator[CellResult]:
        """Every cell of the frame, in reading order."""
        alive, marked = set(self.alive), set(marks or ())
        for y, row in enumerate(self._blocks):
            for x, block in enumerate(row):
                now = (x, y) in alive
                _, then, why = self._fates[block]
                cell = CellResult(x, y, None, now, then, why, votes[x, y])
                if (x, y) in marked:
                    cell.verdict = "right" if then else "extra"
                elif then and marks is not None:
                    cell.verdict = "missed"
                yield cell


def step_to_predict(board: Board, selection: Rect | None) -> Step:
    """A step that asks about this board. Of one that is too large for a step, it has only the cells that matter."""
    two_state(board.rule, "A prediction")
    frame, step = _frame_on(board, selection), Step(kind="predict", title="What comes next?")
    with suppress(PatternError):
        return replace(with_board(step, board), frame=frame)
    rows = picture_of(with_rim(board.engine, frame), 2)
    return replace(step, rule=str(board.rule), cells=rows, frame=(1, 1, frame.width, frame.height))


def _frame_on(board: Board, selection: Rect | None) -> Rect:
    frame = on_board(board, selection) if selection else surroundings(board)
    if not frame or not frame.width:
        raise PatternError("There is nothing to predict. Draw a few cells first.")
    if max(frame.width, frame.height) > MAX_SIDE:
        raise PatternError(f"That is too much to predict. Select a part of at most {MAX_SIDE} × {MAX_SIDE} cells.")
    return frame
