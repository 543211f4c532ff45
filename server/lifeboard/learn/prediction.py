"""Predict, then reveal: everyone marks what they think the next generation is, within one rectangle."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

import numpy as np
from msgspec import UNSET, Struct, UnsetType

from lifeboard.board import Board
from lifeboard.errors import PatternError
from lifeboard.learn.parts import on_board, pixels_in, surroundings
from lifeboard.life.analysis.reasons import lives, neighbour_counts, reason
from lifeboard.life.geometry import Rect

MAX_SIDE = 64

Mark = tuple[int, int]
"""A cell, counted from the rectangle's corner."""


class CellResult(Struct):
    x: int
    y: int
    verdict: Literal["right", "missed", "extra"] | None
    lives: bool
    reason: str
    votes: int
    """How many of those who handed in marked this cell."""


class PredictionResult(Struct):
    """What one person may know of a prediction. `cells` comes only after the reveal."""

    marks: list[Mark] | None
    handed_in: bool
    alive: list[Mark] | UnsetType = UNSET
    """The cells that are alive now. They come only if the rectangle crosses a torus's edge, where frames show none."""
    cells: list[CellResult] | UnsetType = UNSET


class Prediction:
    def __init__(self, board: Board, selection: Rect | None) -> None:
        rect = on_board(board, selection) if selection else surroundings(board)
        if not rect or not rect.width:
            raise PatternError("There is nothing to predict. Draw a few cells first.")
        if max(rect.width, rect.height) > MAX_SIDE:
            raise PatternError(f"That is too much to predict. Select a part of at most {MAX_SIDE} × {MAX_SIDE} cells.")
        self.rect, self.is_revealed = rect, False
        self.handed_in: set[int] = set()
        self._answers: dict[int, frozenset[Mark]] = {}
        self._rule = board.rule
        self._alive, self._counts = pixels_in(board, rect) > 0, neighbour_counts(board.engine, rect)
        self._crosses_edge = board.size is not None and not Rect(0, 0, *board.size).holds(rect)

    def answer(self, author: int, marks: list[Mark], hand_in: bool) -> None:
        if self.is_revealed:
            raise PatternError("The answer has been revealed already.")
        if not all(0 <= x < self.rect.width and 0 <= y < self.rect.height for x, y in marks):
            raise PatternError("Some of those marks are outside the frame.")
        self._answers[author] = frozenset(marks)
        if hand_in:
            self.handed_in.add(author)

    def result_for(self, author: int) -> PredictionResult:
        marks = self._answers.get(author)
        cells = list(self._judged(marks)) if self.is_revealed else UNSET
        alive = [(x, y) for y, x in np.argwhere(self._alive).tolist()] if self._crosses_edge else UNSET
        return PredictionResult(None if marks is None else sorted(marks), author in self.handed_in, alive, cells)

    def _judged(self, marks: frozenset[Mark] | None) -> Iterator[CellResult]:
        votes = Counter(mark for author in self.handed_in for mark in self._answers[author])
        for y, row in enumerate(zip(self._alive.tolist(), self._counts.tolist(), strict=True)):
            for x, (alive, count) in enumerate(zip(*row, strict=True)):
                will_live, is_marked = lives(self._rule, alive, count), (x, y) in (marks or ())
                cell = CellResult(x, y, None, will_live, reason(self._rule, alive, count), votes[x, y])
                if is_marked:
                    cell.verdict = "right" if will_live else "extra"
                elif will_live and marks is not None:
                    cell.verdict = "missed"
                yield cell
