"""A step at which each student draws something that meets a goal."""

from functools import reduce
from operator import or_
from typing import Self

import numpy as np
from msgspec.structs import replace

from lifeboard.board import Board
from lifeboard.errors import PatternError, quoted
from lifeboard.learn.lessons import figures, goals
from lifeboard.learn.lessons.boards import cells_pictured, given_cells, rule_of, step_board
from lifeboard.learn.lessons.goals import Goal, cell_count
from lifeboard.learn.lessons.kinds.base import Answer, Printed, Step, StepView, Verdict, at_key, require
from lifeboard.learn.lessons.model import MAX_TRY_CELLS, Picture, Position
from lifeboard.learn.marking.messages import BatchResults
from lifeboard.library.objects import known_objects
from lifeboard.life.analysis.census import Shape
from lifeboard.life.analysis.job import Job
from lifeboard.life.edges import PLAIN_EDGES
from lifeboard.life.geometry import Rect, bounds_of
from lifeboard.life.quota import Quota
from lifeboard.life.rules.two_state import two_state

NOUNS = {"still life": "a still life", "oscillator": "an oscillator", "spaceship": "a spaceship"}
ENDINGS = {kind: f"It ends as {noun}." for kind, noun in NOUNS.items()} | {"empty": "It dies out."}
BLANK = Rect(0, 0, 14, 10)
"""The least room that a worksheet gives for drawing."""


class MakeView(StepView, tag="make"):
    pass


class MakeStep(Step, frozen=True, kw_only=True, tag="make"):
    goal: Goal | None = None
    solution_corner: Position | None = None
    """By default, the corner of `cells`."""
    solution: Picture = ""
    """One board that meets the goal, for the answer key."""

    is_judged_at_once = is_drawn = True

    @property
    def solution_cells(self) -> Shape:
        return cells_pictured(self, self.solution, self.solution_corner)

    def check(self) -> None:
        super().check()
        self.check_picture("solution", self.solution, self.solution_corner)
        with at_key("rule"):
            two_state(rule_of(self), "A goal")
        require(self.edges in PLAIN_EDGES, "edges", "Goals are judged only with dead edges, a torus or the plane.")
        _check_goal(self.goal or Goal(), given_cells(self))

    def without_key(self) -> Self:
        return replace(self, solution="", solution_corner=None)

    def for_page(self, index: int, is_revealed: bool) -> MakeView:
        goal = self.goal or Goal()
        return MakeView(**self.common_view(index, limits=_limits_in_words(goal), frame=goal.draw_in))

    def answer_on(self, board: Board) -> Answer:
        if board.rule != rule_of(self):
            raise PatternError(f"This step is played under the rule {self.rule}, but this board has {board.rule}.")
        two_state(board.rule, "A goal")
        if (board.edges, board.size) != (self.edges, self.size):
            raise PatternError("This board's size or edges have been changed. Undo that, or start over.")
        if not board.population:
            raise PatternError("The board is empty. Draw something first.")
        if board.population > MAX_TRY_CELLS:
            raise PatternError(f"A try may have at most {MAX_TRY_CELLS:,} cells, and this has {board.population:,}.")
        return Answer.drawn_on(board)

    def judging(self, answer: Answer, results: BatchResults, quota: Quota) -> Job[Verdict]:
        goal = self.goal or Goal()
        if fault := goals.fault_as_drawn(goal, frozenset(answer.cells), given_cells(self)):
            return Verdict(False, fault)
        return Verdict(*(yield from goals.judging(goal, step_board(self, quota, answer.cells))))

    def printed(self, is_key: bool) -> Printed:
        goal, board, given = self.goal or Goal(), step_board(self, Quota.scratch()), given_cells(self)
        frame, solution = Rect(*goal.draw_in) if goal.draw_in else None, self.solution_cells if is_key else Shape()
        area = Rect(*self.view) if self.view else Rect(0, 0, *self.size) if self.size else None
        needed = [one.grown(1) for one in (board.bounds, frame, bounds_of(np.array(list(solution), np.int64))) if one]
        if not area or max(area.width, area.height) > figures.PENCIL_SIDE or (solution and not given):
            middle = reduce(or_, needed) if needed else _middle_of(area or BLANK)
            area = middle.grown(1) | _middle_of(middle)
        area = figures.within_board(self, reduce(or_, needed, area))
        cell = min(4 if is_key else figures.PENCIL_CELL, figures.fitting(area, figures.DRAWING_SPACE))
        marks = figures.filled(given & solution if solution else given, area)
        marks += figures.filled(solution - given, area, "added")
        svg = figures.grid_svg(area, cell, marks, board.about.annotations, frame)
        key = ("Goal.", words) if is_key and (words := _goal_in_words(goal)) else None
        return Printed([("One answer, in grey" if solution else "", svg)], _limits_in_words(goal), key=key)


def _check_goal(goal: Goal, given: Shape) -> None:
    kind = goal.is_ or goal.becomes
    require(goal != Goal(), "goal", "Choose a goal, or set a limit on the drawing.")
    require(len(given) <= MAX_TRY_CELLS, "cells", f"A board to be judged has at most {MAX_TRY_CELLS:,} cells.")
    require(not (goal.is_ and goal.becomes), "goal.becomes", "Give either what it is or what it becomes.")
    cause = "A drawing that repeats from the start cannot also keep changing for a number of generations."
    require(not (goal.is_ and goal.lasts_at_least), "goal.lasts_at_least", cause)
    if goal.period:
        fits = kind != "empty" and (kind is None or (goal.period == 1) == (kind == "still life"))
        cause = "A still life has the period 1, anything else that repeats has more, and what dies out has none."
        require(fits, "goal.period", cause)
    cause = "A spaceship always flies off, so no drawing could meet this goal."
    require(not (kind == "spaceship" and goal.nothing_flies_off), "goal.nothing_flies_off", cause)
    require(not (kind == "empty" and goal.leaves), "goal.leaves", "A drawing that dies out cannot leave any objects.")
    for name in goal.leaves or ():
        require(name in known_objects(), "goal.leaves", f"The census knows no object called {quoted(name)}.")
    least = max(goal.cells_at_least or 1, len(given) * goal.keep_given)
    fits = goal.cells_at_most is None or goal.cells_at_most >= least
    require(fits, "goal.cells_at_most", f"This is too few: every drawing will have at least {cell_count(least)}.")


def _limits_in_words(goal: Goal) -> str:
    """What a drawing may consist of, as students are told it."""
    least, most, added = goal.cells_at_least, goal.cells_at_most, goal.add_at_most
    if most is None:
        count = least and f"Start from at least {cell_count(least)}."
    elif least and least != most:
        count = f"Start from between {least:,} and {cell_count(most)}."
    else:
        count = f"Start from {'exactly' if least == most else 'at most'} {cell_count(most)}."
    return _joined(
        goal.keep_given and "Keep the given cells.",
        added is not None and (f"Add at most {cell_count(added)}." if added else "Add no cells."),
        count,
        goal.draw_in and "Change only cells inside the frame.",
    )


def _goal_in_words(goal: Goal) -> str:
    return _joined(
        goal.is_ and f"It is {NOUNS[goal.is_]} as drawn.",
        goal.becomes and ENDINGS[goal.becomes],
        goal.period and f"Its period is {goal.period}.",
        goal.leaves and f"It leaves {goals.census_in_words(goal.leaves)}.",
        goal.lasts_at_least and f"It neither dies out nor repeats before generation {goal.lasts_at_least:,}.",
        goal.nothing_flies_off and "Nothing flies off.",
    )


def _joined(*sentences: object) -> str:
    return " ".join(sentence for sentence in sentences if isinstance(sentence, str))


def _middle_of(area: Rect) -> Rect:
    return BLANK._replace(x=area.x + (area.width - BLANK.width) // 2, y=area.y + (area.height - BLANK.height) // 2)
