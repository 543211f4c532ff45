"""What the server says of a lesson that is being run: the `lesson` event, and the results that hosts ask for."""

from typing import Literal

from msgspec import Struct

from lifeboard.learn.lessons.model import Overlay, StepKind
from lifeboard.learn.marking.task import Task
from lifeboard.rooms.protocol.messages import Decimals, Event

Outcome = Literal["right", "wrong", "answered", "started"]
"""An answer that is not marked, or not yet, is `answered`. A draft that has not been handed in is `started`."""
Cell = tuple[int, int]


class StepView(Struct):
    index: int
    kind: StepKind
    id: str
    title: str
    text: str
    limits: str
    """What a `make` step's drawing may consist of, or how a `code` step's marking differs from its board."""
    choices: tuple[str, ...]
    starter: str
    task: Task
    """What a `code` step's programs are marked on."""
    overlay: Overlay | None
    generations: int
    """How many a clicker goes through before it leaves the step."""
    frame: Decimals | None
    """The cells to predict, or the only ones that a try may change."""
    alive: list[Cell]
    """A prediction's live cells, from its frame's corner. They come only if it crosses a torus's edge."""


class StepSummary(Struct):
    title: str
    """Empty for a page that cannot choose its step."""
    outcome: Outcome | None


class OwnWork(Struct):
    """One person's latest marks or words for a step."""

    cells: tuple[Cell, ...]
    text: str
    is_handed_in: bool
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


class RunView(Struct):
    id: str
    title: str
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
    step: StepView
    is_revealed: bool
    right_answers: tuple[str, ...]
    """Empty until the reveal."""
    work: OwnWork
    tally: Tally | None


class LessonStatus(Event):
    event = "lesson"
    run: RunView | None


class Verdict(Struct):
    solved: bool
    text: str


class RunSummary(Struct):
    id: str
    title: str
    started_at: float
    is_open: bool
    students: int
    """How many took part."""


class StepHeading(Struct):
    kind: StepKind
    title: str
    task: Task


class ResultCell(Struct):
    outcome: Outcome | None
    tries: int


class ResultRow(Struct):
    number: int
    name: str
    present: bool
    step: int | None
    """Where they are. None if they have not taken part."""
    cells: list[ResultCell]


class Results(Struct):
    id: str
    title: str
    steps: list[StepHeading]
    rows: list[ResultRow]


class AttemptView(Struct):
    guest: int
    name: str
    try_number: int | None
    """Counted from 1. None for a draft."""
    cells: tuple[Cell, ...]
    text: str
    is_right: bool | None
    verdict: str
    was_collected: bool
    is_hosts_marking: bool


class StepResults(Struct):
    text: str
    size: tuple[int, int] | None
    """Of a prediction's frame, from whose corner `alive`, `lives` and the attempts' cells are counted."""
    alive: list[Cell]
    lives: list[Cell]
    attempts: list[AttemptView]
