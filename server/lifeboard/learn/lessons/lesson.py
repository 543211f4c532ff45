"""What a lesson must meet to be run, beyond the types of its keys. Each refusal names the step and the key."""

from collections.abc import Iterator
from contextlib import contextmanager

from lifeboard.errors import PatternError, quoted
from lifeboard.formats.pattern import MAX_ANNOTATIONS, annotation_of
from lifeboard.learn.lessons.boards import given_cells, rule_of, solution_cells
from lifeboard.learn.lessons.model import MAX_TRY_CELLS, Goal, Lesson, Step
from lifeboard.learn.lessons.prediction import Prediction
from lifeboard.library.objects import known_objects
from lifeboard.life.analysis.census import Shape
from lifeboard.life.edges import PLAIN_EDGES, fitted
from lifeboard.life.rules.rule import two_state

KIND_WITH_KEY = {
    "choices": "ask",
    "answer": "ask",
    "goal": "make",
    "solution": "make",
    "frame": "predict",
    "starter": "code",
}
NEED_TWO_STATES = {"predict": "A prediction", "make": "A goal", "overlay": "An overlay of counts or fates"}


class StepError(PatternError):
    def __init__(self, key: str, cause: str) -> None:
        super().__init__(f"key {key}: {cause}")
        self.key, self.cause = key, cause


def check_lesson(lesson: Lesson) -> None:
    if not lesson.steps:
        raise PatternError("This lesson has no steps.")
    for number, step in enumerate(lesson.steps, 1):
        try:
            check_step(step)
        except StepError as error:
            raise PatternError(f"Step {number}, {error}") from None


def check_step(step: Step) -> None:
    for key, kind in KIND_WITH_KEY.items():
        _require(not getattr(step, key) or step.kind == kind, key, f"Only a step of the kind {kind} has this.")
    check_board(step)
    if feature := NEED_TWO_STATES.get("overlay" if step.overlay else step.kind):
        with _at("rule"):
            two_state(rule_of(step), feature)
    if step.kind == "predict":
        _require(not step.plays, "plays", "A prediction's board stands still.")
        with _at("frame" if step.frame else "cells"):
            Prediction(step)
    elif step.kind == "ask":
        _check_question(step)
    elif step.kind == "make":
        _require(step.edges in PLAIN_EDGES, "edges", "Goals are judged only with dead edges, a torus or the plane.")
        _check_goal(step.goal or Goal(), given_cells(step))


def check_board(step: Step) -> None:
    """Once this has passed, the step's board can be made."""
    with _at("rule"):
        rule_of(step)
    _require(bool(step.size) or step.edges == "infinite", "size", "A board with edges needs a size.")
    _require(not step.size or step.edges != "infinite", "edges", "A board with a size needs dead or wrap edges.")
    if step.size:
        with _at("edges"):
            fitted(step.edges, step.size)
    for key, read in ("cells", given_cells), ("solution", solution_cells):
        with _at(key):
            cells = read(step)
        if size := step.size:
            fits = all(0 <= x < size[0] and 0 <= y < size[1] for x, y in cells)
            _require(fits, key, f"Some cells are outside the board of {size[0]} × {size[1]}.")
    with _at("labels"):
        for label in step.labels:
            annotation_of((label.at,), label.text)
    with _at("arrows"):
        for arrow in step.arrows:
            annotation_of((arrow.start, arrow.end), "")
    fits = len(step.labels) + len(step.arrows) <= MAX_ANNOTATIONS
    _require(fits, "labels", f"A board has at most {MAX_ANNOTATIONS} labels and arrows.")


def _check_question(step: Step) -> None:
    _require(bool((step.text + step.title).strip()), "text", "Write the question.")
    if step.choices:
        _require(len(step.choices) > 1, "choices", "Give at least two choices, or none for a written answer.")
        _require(all(map(str.strip, step.choices)), "choices", "One of the choices is blank.")
        _require(len(set(step.choices)) == len(step.choices), "choices", "Two of the choices are the same.")
        for answer in step.right_answers:
            _require(answer in step.choices, "answer", f"{quoted(answer)} is not one of the choices.")


def _check_goal(goal: Goal, given: Shape) -> None:
    kind = goal.is_ or goal.becomes
    _require(goal != Goal(), "goal", "Say what the students should make.")
    _require(len(given) <= MAX_TRY_CELLS, "cells", f"A board to be judged has at most {MAX_TRY_CELLS:,} cells.")
    _require(not (goal.is_ and goal.becomes), "goal.becomes", "Give either what it is or what it becomes.")
    _require(not (goal.is_ and goal.lasts_at_least), "goal.lasts_at_least", "What repeats as it is drawn lasts 0.")
    if goal.period:
        fits = kind != "empty" and (kind is None or (goal.period == 1) == (kind == "still life"))
        _require(fits, "goal.period", f"Nothing that is {kind!r} has the period {goal.period}.")
    _require(not (kind == "spaceship" and goal.nothing_flies_off), "goal.nothing_flies_off", "A spaceship flies off.")
    _require(not (kind == "empty" and goal.leaves), "goal.leaves", "What dies out leaves nothing.")
    for name in goal.leaves or ():
        _require(name in known_objects(), "goal.leaves", f"The census knows no object called {quoted(name)}.")
    least = max(goal.cells_at_least or 1, len(given) * goal.keep_given)
    fits = goal.cells_at_most is None or goal.cells_at_most >= least
    _require(fits, "goal.cells_at_most", f"Every try will have at least {least}.")


def _require(holds: bool, key: str, cause: str) -> None:
    if not holds:
        raise StepError(key, cause)


@contextmanager
def _at(key: str) -> Iterator[None]:
    try:
        yield
    except PatternError as error:
        raise StepError(key, str(error)) from None
