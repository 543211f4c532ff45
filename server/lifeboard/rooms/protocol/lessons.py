"""What the server says of a lesson that is being run: the `lesson` event, and the results that hosts ask for."""

from typing import Literal

from msgspec import Struct

from lifeboard.learn.lessons.kinds import AnyStepView
from lifeboard.message import Words
from lifeboard.rooms.protocol.messages import Event

Outcome = Literal["right", "wrong", "answered", "started"]
"""An answer that is not marked, or not yet, is `answered`. A draft that has not been handed in is `started`."""
Note = Literal["late", "unconfirmed", "overruled"]
"""The work came after its step had closed; only the student's browser has run it; the teacher gave the mark."""
Cell = tuple[int, int]


class StepSummary(Struct):
    title: Words
    """Empty for a page that cannot choose its step."""
    outcome: Outcome | None


class OwnWork(Struct):
    """One person's latest marks or words for a step."""

    cells: tuple[Cell, ...]
    text: Words
    order: int
    """Rises with each change."""
    page: str
    """The page that sent them, if one did."""
    is_handed_in: bool
    """False until it is on the disk."""
    is_late: bool
    has_other_draft: bool
    """Whether another of this student's devices had a different draft, which can be opened."""
    was_collected: bool
    """Whether it was still a draft at the reveal, and was taken as it stood."""


class Place(Struct):
    step: int
    outcome: Outcome | None


class Tally(Struct):
    """How the class is doing at the step that a host sees."""

    students: int
    handed_in: int
    started: int
    right: int
    votes: list[int]
    """For each choice, after the reveal."""
    places: dict[int, Place]
    """Where each student is, by number."""
    has_unmarked: bool
    """Whether there are programs or drawings for a host's page to have marked."""


class RunView(Struct):
    id: str
    title: Words
    own_pace: bool
    is_quick: bool
    interrupts: bool
    """Whether only this step is set, and another lesson goes on after it."""
    is_trial: bool
    """Whether this is a host who is trying the lesson as a student."""
    leads: bool
    """Whether this page may end it."""
    moves: bool
    """Whether this page may go to another step."""
    steps: list[StepSummary]
    step: AnyStepView
    is_revealed: bool
    work: OwnWork
    tally: Tally | None


class LessonStatus(Event):
    event = "lesson"
    run: RunView | None


class TryVerdict(Struct):
    solved: bool
    text: Words


class Receipt(Struct):
    """The answer to a piece of work."""

    is_saved: bool
    """If it is not, the page keeps it and sends it again."""
    verdict: TryVerdict | None = None
    refusal: Words | None = None
    """Why it was kept only as a draft, and not as a try."""


class Started(Struct):
    was_open: bool
    """Whether the lesson was open already, and so goes on where it was."""
    is_outdated: bool = False
    """Whether it has been edited since it was opened."""


class UnmarkedProgram(Struct):
    step: AnyStepView
    text: str
    claims_right: bool
    """Whether its student's browser found it right, or it came in a hand-in and has never been run."""


class LeftToMark(Struct):
    count: int
    program: UnmarkedProgram | None
    """The next one for the page to run."""


class RunSummary(Struct):
    id: str
    title: Words
    started_at: float
    is_open: bool
    students: int
    """How many took part."""
    is_homework: bool


class ResultCell(Struct):
    outcome: Outcome | None
    tries: int
    notes: list[Note]


class ResultRow(Struct):
    number: int
    name: str
    present: bool
    is_removed: bool
    step: int | None
    """Where they are. None if they have not taken part."""
    cells: list[ResultCell]


class Results(Struct):
    id: str
    title: Words
    class_name: Words
    steps: list[AnyStepView]
    rows: list[ResultRow]
    has_unmarked: bool


class AttemptView(Struct):
    guest: int
    name: str
    order: int
    try_number: int | None
    """Counted from 1. None for a draft."""
    cells: tuple[Cell, ...]
    text: Words
    is_right: bool | None
    verdict: Words
    was_collected: bool
    notes: list[Note]
    is_accepted: bool
    """Whether the teacher has accepted this answer from everyone."""


class StepResults(Struct):
    step: AnyStepView
    """As it is after the reveal."""
    attempts: list[AttemptView]
