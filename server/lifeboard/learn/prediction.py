"""Predict, then reveal: everyone marks what they think the next generation is, within one rectangle."""

from collections import Counter

from lifeboard.board import Board
from lifeboard.errors import PatternError
from lifeboard.life.analysis.reasons import lives, neighbour_counts, reason
from lifeboard.life.geometry import Rect, View
from lifeboard.rooms.game.strokes import HOST

MAX_SIDE = 64

Mark = tuple[int, int]
"""A cell, counted from the rectangle's corner."""


class Prediction:
    def __init__(self, board: Board, selection: Rect | None, number: int) -> None:
        rect = selection or surroundings(board)
        if rect and board.size:
            rect &= Rect(0, 0, *board.size)
        if not rect or not rect.width:
            raise PatternError("There is nothing to predict. Draw a few cells first.")
        if max(rect.width, rect.height) > MAX_SIDE:
            raise PatternError(f"That is too much to predict. Select a part of at most {MAX_SIDE} × {MAX_SIDE} cells.")
        self.number, self.rect, self.is_revealed = number, rect, False
        self._answers: dict[int, frozenset[Mark]] = {}
        self._handed_in: set[int] = set()
        self._rule = board.rule
        self._alive, self._counts = board.engine.render(View(*rect)) > 0, neighbour_counts(board.engine, rect)

    @property
    def answered(self) -> int:
        return len(self._handed_in)

    def answer(self, author: int, marks: list[Mark], hand_in: bool) -> None:
        if self.is_revealed:
            raise PatternError("The answer has been revealed already.")
        if not all(0 <= x < self.rect.width and 0 <= y < self.rect.height for x, y in marks):
            raise PatternError("Some of those marks are outside the frame.")
        self._answers[author] = frozenset(marks)
        if hand_in and author != HOST:
            self._handed_in.add(author)

    def told_to(self, author: int) -> dict[str, object]:
        """Until the reveal, no more than their own answer."""
        marks = self._answers.get(author)
        told: dict[str, object] = {
            "marks": None if marks is None else sorted(marks),
            "handed_in": author in self._handed_in,
        }
        if not self.is_revealed:
            return told
        heat = Counter(mark for guest in self._handed_in for mark in self._answers[guest])
        cells = []
        for y, row in enumerate(zip(self._alive.tolist(), self._counts.tolist(), strict=True)):
            for x, (alive, count) in enumerate(zip(*row, strict=True)):
                does_live, is_marked = lives(self._rule, alive, count), (x, y) in (marks or ())
                if does_live or is_marked or heat[x, y]:
                    verdict = ("right" if is_marked else "missed") if does_live else "extra" if is_marked else None
                    facts = {"lives": does_live, "reason": reason(self._rule, alive, count), "votes": heat[x, y]}
                    cells.append({"x": x, "y": y, "verdict": None if marks is None else verdict, **facts})
        return told | {"cells": cells}


def surroundings(board: Board) -> Rect | None:
    """The live cells, and every place where one could be born."""
    if not (life := board.bounds):
        return None
    rect = Rect(life.x - 1, life.y - 1, life.width + 2, life.height + 2)
    if not board.size:
        return rect
    whole = Rect(0, 0, *board.size)
    return whole if board.edges == "wrap" and not whole.holds(rect) else rect & whole
