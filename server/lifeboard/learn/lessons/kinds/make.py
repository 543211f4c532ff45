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
from lifeboard.learn.lessons.goals import Goal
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
from lifeboard.message import Message, in_turn, say, say_count

AS_DRAWN = {
    "still life": say("It is a still life as drawn."),
    "oscillator": say("It is an oscillator as drawn."),
    "spaceship": say("It is a spaceship as drawn."),
}
ENDINGS = {
    "still life": say("It ends as a still life."),
    "oscillator": say("It ends as an oscillator."),
    "spaceship": say("It ends as a spaceship."),
    "empty": say("It dies out."),
}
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
            two_state(rule_of(self), "goal")
        require(self.edges in PLAIN_EDGES, "edges", say("Goals are judged only with dead edges, a torus or the plane."))
        _check_goal(self.goal or Goal(), given_cells(self))

    def without_key(self) -> Self:
        return replace(self, solution="", solution_corner=None)

    def for_page(self, index: int, is_revealed: bool) -> MakeView:
        goal = self.goal or Goal()
        return MakeView(**self.common_view(index, limits=_limits_in_words(goal), frame=goal.draw_in))

    def answer_on(self, board: Board) -> Answer:
        if board.rule != rule_of(self):
            raise PatternError(
                say(
                    "This step is played under the rule {rule}, but this board has {other_rule}.",
                    rule=str(self.rule),
                    other_rule=str(board.rule),
                )
            )
        two_state(board.rule, "goal")
        if (board.edges, board.size) != (self.edges, self.size):
            raise PatternError(say("This board's size or edges have been changed. Undo that, or start over."))
        if not board.population:
            raise PatternError(say("The board is empty. Draw something first."))
        if board.population > MAX_TRY_CELLS:
            raise PatternError(
                say(
                    "A try may have at most {most} cells, and this has {population}.",
                    most=MAX_TRY_CELLS,
                    population=board.population,
                )
            )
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
        key = (say("Goal."), words) if is_key and (words := _goal_in_words(goal)) else None
        return Printed([(say("One answer, in grey") if solution else "", svg)], _limits_in_words(goal), key=key)


def _check_goal(goal: Goal, given: Shape) -> None:
    kind = goal.is_ or goal.becomes
    require(goal != Goal(), "goal", say("Choose a goal, or set a limit on the drawing."))
    require(
        len(given) <= MAX_TRY_CELLS, "cells", say("A board to be judged has at most {most} cells.", most=MAX_TRY_CELLS)
    )
    require(not (goal.is_ and goal.becomes), "goal.becomes", say("Give either what it is or what it becomes."))
    cause = say("A drawing that repeats from the start cannot also keep changing for a number of generations.")
    require(not (goal.is_ and goal.lasts_at_least), "goal.lasts_at_least", cause)
    if goal.period:
        fits = kind != "empty" and (kind is None or (goal.period == 1) == (kind == "still life"))
        cause = say("A still life has the period 1, anything else that repeats has more, and what dies out has none.")
        require(fits, "goal.period", cause)
    cause = say("A spaceship always flies off, so no drawing could meet this goal.")
    require(not (kind == "spaceship" and goal.nothing_flies_off), "goal.nothing_flies_off", cause)
    require(
        not (kind == "empty" and goal.leaves), "goal.leaves", say("A drawing that dies out cannot leave any objects.")
    )
    for name in goal.leaves or ():
        require(
            name in known_objects(), "goal.leaves", say("The census knows no object called {text}.", text=quoted(name))
        )
    least = max(goal.cells_at_least or 1, len(given) * goal.keep_given)
    fits = goal.cells_at_most is None or goal.cells_at_most >= least
    require(
        fits,
        "goal.cells_at_most",
        say_count(
            "This is too few: every drawing will have at least {count} cell.",
            "This is too few: every drawing will have at least {count} cells.",
            least,
        ),
    )


def _limits_in_words(goal: Goal) -> Message:
    """What a drawing may consist of, as students are told it."""
    least, most, added = goal.cells_at_least, goal.cells_at_most, goal.add_at_most
    if most is None:
        count = (
            say_count("Start from at least {count} cell.", "Start from at least {count} cells.", least)
            if least
            else None
        )
    elif least and least != most:
        count = say_count(
            "Start from between {least} and {count} cell.",
            "Start from between {least} and {count} cells.",
            most,
            least=least,
        )
    elif least == most:
        count = say_count("Start from exactly {count} cell.", "Start from exactly {count} cells.", most)
    else:
        count = say_count("Start from at most {count} cell.", "Start from at most {count} cells.", most)
    return _joined(
        goal.keep_given and say("Keep the given cells."),
        added is not None
        and (
            say_count("Add at most {count} cell.", "Add at most {count} cells.", added)
            if added
            else say("Add no cells.")
        ),
        count,
        goal.draw_in and say("Change only cells inside the frame."),
    )


def _goal_in_words(goal: Goal) -> Message:
    return _joined(
        goal.is_ and AS_DRAWN[goal.is_],
        goal.becomes and ENDINGS[goal.becomes],
        goal.period and say("Its period is {period}.", period=goal.period),
        goal.leaves and say("It leaves {objects}.", objects=goals.census_in_words(goal.leaves)),
        goal.lasts_at_least
        and say("It neither dies out nor repeats before generation {generation}.", generation=goal.lasts_at_least),
        goal.nothing_flies_off and say("Nothing flies off."),
    )


def _joined(*sentences: object) -> Message:
    return in_turn(sentence for sentence in sentences if isinstance(sentence, Message))


def _middle_of(area: Rect) -> Rect:
    return BLANK._replace(x=area.x + (area.width - BLANK.width) // 2, y=area.y + (area.height - BLANK.height) // 2)
