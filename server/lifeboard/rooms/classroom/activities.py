"""A room's stack of activities. Everyone's seat follows from it.

At the bottom is the room's own board. A lesson goes on top of that, one step of another lesson on top of a lesson, and
a quick question on top of anything. Starting an activity ends those at its level and above. Each person can also have
activities to themself, which stack in the same way.
"""

from enum import IntEnum

from msgspec import Struct

from lifeboard.rooms.people.roster import Roster
from lifeboard.rooms.teaching.run import Run


class Level(IntEnum):
    BOARD = 0
    LESSON = 1
    STEP = 2
    QUESTION = 3


class Activity(Struct, omit_defaults=True):
    """This is stored as JSON: add fields with defaults, and change none."""

    level: Level
    run_id: str = ""
    student: str | None = None
    """The one person who takes part. None for the whole class."""
    started_at: float = 0
    is_apart: bool = False
    """Whether guests are on boards of their own."""
    is_paused: bool = False
    """Whether those boards stand still, and guests may not change them."""
    shown: int | None = None
    """The guest whose board the hosts see."""


class Activities:
    def __init__(self, roster: Roster, stack: list[Activity], runs: list[Run]) -> None:
        """An activity whose run is not among the `runs` is dropped."""
        self._roster, self.runs = roster, {run.id: run for run in runs}
        self.stack = [one for one in stack if not one.run_id or one.run_id in self.runs] or [Activity(Level.BOARD)]
        for run in runs:
            run.is_open = True

    @property
    def of_class(self) -> Activity:
        return next(one for one in reversed(self.stack) if one.student is None)

    @property
    def class_run(self) -> Run | None:
        return self.runs.get(self.of_class.run_id)

    def with_runs(self, student: str | None) -> list[Activity]:
        """Those that this student has to themself, on any of their devices, or with None the class's. Newest last."""
        members = self._roster.devices_of(student) if student else [None]
        return [one for one in self.stack if one.run_id and one.student in members]

    def start(self, run: Run, level: Level, now: float) -> None:
        student = run.state.student
        for other in self.with_runs(student):
            if other.level >= level or self.runs[other.run_id].lesson == run.lesson:
                self.end(self.runs[other.run_id])
        interrupts = bool(self.with_runs(student))
        if interrupts and not student:
            run.state.own_pace = False
        self.stack.append(Activity(level if interrupts or level != Level.STEP else Level.LESSON, run.id, student, now))
        self.runs[run.id], run.is_open = run, True
        if not student:
            self.regroup()

    def end(self, run: Run) -> None:
        if not run.is_open:
            return
        self.stack = [one for one in self.stack if one.run_id != run.id]
        del self.runs[run.id]
        run.is_open = False
        if not run.state.student:
            self.regroup()

    def end_those_of(self, student: str) -> None:
        for activity in self.with_runs(student):
            self.end(self.runs[activity.run_id])

    def regroup(self, is_apart: bool | None = None) -> None:
        """By default, guests are apart to draw their answers or to go at their own pace, and otherwise together."""
        if is_apart is None:
            is_apart = bool((run := self.class_run) and (run.state.own_pace or run.step(None).is_drawn))
        activity = self.of_class
        activity.is_apart, activity.is_paused, activity.shown = is_apart, False, None

    def pause(self, is_paused: bool) -> None:
        self.of_class.is_paused = is_paused and self.of_class.is_apart

    def show(self, guest: int | None) -> None:
        self.of_class.shown = guest

    def stop_showing(self, guest: int) -> None:
        if self.of_class.shown == guest:
            self.show(None)
