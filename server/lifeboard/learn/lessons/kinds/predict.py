"""A step at which everyone marks what they think the next generation is, within one frame."""

from contextlib import suppress
from functools import cached_property

from msgspec.structs import replace

from lifeboard.board import Board
from lifeboard.errors import PatternError
from lifeboard.formats.states.letters import picture_of
from lifeboard.learn.lessons import figures
from lifeboard.learn.lessons.authorship import Authorship
from lifeboard.learn.lessons.boards import rule_of, step_board, with_board
from lifeboard.learn.lessons.kinds.base import WRONG_KIND, Answer, Printed, Step, StepView, Verdict, at_key, require
from lifeboard.learn.lessons.model import Box
from lifeboard.learn.lessons.prediction import MarkedCell, Prediction, frame_on
from lifeboard.life.analysis.reasons import with_rim
from lifeboard.life.geometry import Rect
from lifeboard.life.quota import Quota
from lifeboard.life.rules.two_state import two_state
from lifeboard.life.selection import cells_in
from lifeboard.message import say, say_in


class PredictView(StepView, tag="predict"):
    """Cells are counted from the frame's corner."""

    alive: list[MarkedCell]
    """Before the reveal, they come only if the frame crosses a torus's edge."""
    lives: list[MarkedCell]
    """The next generation. Empty until the reveal."""


class PredictStep(Step, frozen=True, kw_only=True, tag="predict"):
    frame: Box | None = None
    """The cells to predict. By default, all that are alive or could be born."""

    has_reveal = hides_future = True

    @classmethod
    def about(cls, board: Board, selection: Rect | None) -> "PredictStep":
        """Of a board that is too large for a step, it has only the cells that matter."""
        two_state(board.rule, "prediction")
        frame, step = frame_on(board, selection), cls(title=str(say_in("lesson", "What comes next?")))
        with suppress(PatternError):
            return replace(with_board(step, board), frame=frame)
        rows = picture_of(with_rim(board.engine, frame), 2)
        return replace(step, rule=str(board.rule), cells=rows, frame=(1, 1, frame.width, frame.height))

    @cached_property
    def prediction(self) -> Prediction:
        return Prediction(step_board(self, Quota.scratch()), Rect(*self.frame) if self.frame else None)

    def check(self) -> None:
        super().check()
        with at_key("rule"):
            two_state(rule_of(self), "prediction")
        require(not self.plays, "plays", say("A prediction's board stands still."))
        with at_key("frame" if self.frame else "cells"):
            self.for_page(0, is_revealed=False)

    def for_page(self, index: int, is_revealed: bool) -> PredictView:
        frame = self.prediction.frame
        crosses_edge = self.size and not Rect(0, 0, *self.size).holds(frame)
        alive = self.prediction.alive if is_revealed or crosses_edge else []
        lives = sorted(self.prediction.answer) if is_revealed else []
        return PredictView(alive, lives, **self.common_view(index, frame=frame, generations=1))

    def check_answer(self, answer: Answer) -> None:
        frame = self.prediction.frame
        if answer.text:
            raise PatternError(WRONG_KIND)
        if not all(0 <= x < frame.width and 0 <= y < frame.height for x, y in answer.cells):
            raise PatternError(say("Some of those marks are outside the frame."))

    def verdict_on(self, answer: Answer, authorship: Authorship) -> Verdict:
        marked, lives = set(answer.cells), self.prediction.answer
        counts = {"right": len(marked & lives), "missed": len(lives - marked), "extra": len(marked - lives)}
        # Translators: Counts of the cells in a prediction.
        return Verdict(marked == lives, say("{right} right, {missed} missed, {extra} extra.", **counts))

    def printed(self, is_key: bool) -> Printed:
        board, frame = step_board(self, Quota.scratch()), self.prediction.frame
        has_neighbours = len(cells_in(board.engine, rim := frame.grown(1))) > len(self.prediction.alive)
        area = rim if has_neighbours else frame
        cell = min(figures.PENCIL_CELL, figures.fitting(area, figures.HALF_SPACE))
        if cell < figures.SMALLEST_PENCIL_CELL:  # The two figures go one above the other.
            cell = min(figures.PENCIL_CELL, figures.fitting(area, (figures.DRAWING_SPACE[0], 100)))
        now = figures.filled(map(tuple, cells_in(board.engine, area).tolist()), area)
        after = figures.filled(self.prediction.answer if is_key else (), frame._replace(x=0, y=0))
        before = figures.grid_svg(area, cell, now, board.about.annotations, frame if has_neighbours else None)
        return Printed([(say("Now"), before), (say("Next generation"), figures.grid_svg(frame, cell, after))])
