"""The next generation within one frame of a board, and how someone's marks compare with it."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import Literal

from msgspec import Struct

from lifeboard.board import Board
from lifeboard.errors import PatternError
from lifeboard.learn.parts import on_board, pixels_in, surroundings
from lifeboard.life.analysis.reasons import blocks_in, fates_under
from lifeboard.life.geometry import Rect, cells_of
from lifeboard.life.rules.two_state import two_state
from lifeboard.message import Words, say

MAX_FRAME_SIDE = 64

MarkedCell = tuple[int, int]
"""A cell, counted from the frame's corner."""


class CellResult(Struct):
    x: int
    y: int
    verdict: Literal["right", "missed", "extra"] | None
    is_alive: bool
    lives: bool
    reason: Words
    votes: int
    """How many of the class marked this cell. Only hosts are told."""


class Prediction:
    def __init__(self, board: Board, selection: Rect | None) -> None:
        self.frame = frame_on(board, selection)
        self.alive: list[MarkedCell] = [(x, y) for x, y in cells_of(pixels_in(board, self.frame)).tolist()]
        self._fates = fates_under(two_state(board.rule, "prediction"))
        self._blocks = blocks_in(board.engine, self.frame).tolist()
        self.answer = frozenset((cell.x, cell.y) for cell in self.judged(None, Counter()) if cell.lives)

    def judged(self, marks: Collection[MarkedCell] | None, votes: Counter[MarkedCell]) -> Iterator[CellResult]:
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


def frame_on(board: Board, selection: Rect | None) -> Rect:
    """With no selection, all the cells that are alive or could be born."""
    frame = on_board(board, selection) if selection else surroundings(board)
    if not frame or not frame.width:
        raise PatternError(say("There is nothing to predict. Draw a few cells first."))
    if max(frame.width, frame.height) > MAX_FRAME_SIDE:
        raise PatternError(
            say(
                "That is too much to predict. Select a part of at most {width} × {height} cells.",
                width=str(MAX_FRAME_SIDE),
                height=str(MAX_FRAME_SIDE),
            )
        )
    return frame
