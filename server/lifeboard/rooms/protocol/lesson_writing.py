"""The JSON that the routes for writing lessons answer with."""

from typing import Literal

from msgspec import Struct

from lifeboard.learn.lessons.cover import Cover
from lifeboard.learn.lessons.lesson import Lesson
from lifeboard.message import Words


class LessonSummary(Struct):
    id: str
    title: str
    steps: int
    cover: Cover
    changed_at: float | None = None
    """None for a built-in lesson."""
    deleted_at: float | None = None


class StepProblem(Struct):
    """Why a step is not finished."""

    key: str
    cause: Words


class OpenedLesson(Struct):
    id: str
    revision: int | None
    """None for a built-in lesson, which comes without its answers."""
    lesson: Lesson
    problems: list[StepProblem | None]
    """One for each step."""


class SavedLesson(Struct):
    revision: int
    problems: list[StepProblem | None]


class BoardComparison(Struct):
    """How a room's board, as it was drawn, stands to a step."""

    matches: Literal["step", "solution"] | None
    is_played: bool
    """Whether a later generation is showing."""


class SolutionVerdict(Struct):
    meets_goal: bool
    text: Words
