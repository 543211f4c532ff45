"""A room's lessons in memory: its open runs, their boards, and what each page is told of them."""

import time
from collections.abc import Collection
from typing import NamedTuple

import gevent

from lifeboard.errors import PatternError
from lifeboard.learn.lessons.model import Lesson
from lifeboard.rooms.classroom.permissions import Seat
from lifeboard.rooms.people.roster import Roster
from lifeboard.rooms.protocol.lessons import LessonStatus, Started
from lifeboard.rooms.teaching.open_runs import OpenRuns
from lifeboard.rooms.teaching.records import Attempt, Draft, RunState
from lifeboard.rooms.teaching.run import Run
from lifeboard.rooms.classroom.views import run_view
from lifeboard.web.saving.run_store import RunStore
from lifeboard.web.sessions.board_session import BoardSession
from lifeboard.web.sessions.step_boards import BoardKey, StepBoards


class ShownTry(NamedTuple):
    """A student's drawing, which the hosts see in place of its maker's board."""

    guest: int
    label: str
    board: BoardSession


class RoomLessons:
    def __init__(self, roster: Roster, store: RunStore, runs: list[Run], boards: StepBoards) -> None:
        self.store, self.runs, self.boards = store, OpenRuns(roster, runs), boards
        self._roster = roster
        self._tries: list[ShownTry] = []
        """All but the last are waiting to be closed."""

    @property
    def sessions(self) -> list[BoardSession]:
        return [*self.boards.loaded.values(), *self.boards.closing, *(shown.board for shown in self._tries)]

    def shown_try(self, seat: Seat) -> ShownTry | None:
        shown = self._tries[-1] if self._tries and seat.is_host else None
        return shown if shown and shown.guest == self._roster.shown else None

    def key_of(self, board_owner: str | None) -> BoardKey | None:
        run = self.runs.on_board(board_owner)
        return BoardKey.now(run, board_owner) if run else None

    def board_at(self, seat: Seat) -> BoardSession | None:
        """None if the seat sees its usual board."""
        if shown := self.shown_try(seat):
            return shown.board
        return self.boards.board_of(key) if (key := self.key_of(seat.board_owner)) else None

    def status(self, seat: Seat, member: str, present: Collection[str]) -> LessonStatus:
        run = None if self.shown_try(seat) else self.runs.at_seat(seat)
        view = run_view(run, seat, member, self._roster, present, self.runs.interrupts(run)) if run else None
        return LessonStatus(view)

    def run_of(self, member: str, run_id: str, is_host: bool) -> Run:
        """A run that this member may send work to, though it may have ended."""
        run = self.store.get(run_id)
        if run and run.state.solo and run.state.solo not in self._roster.devices_of(member):
            run = None
        if not run or not (is_host or run.state.opened_at or run.took_part(member)):
            raise PatternError("That lesson is not in this room. Its results may have been deleted.")
        return run

    def enrol(self, seat: Seat, member: str) -> bool:
        """Record where a guest is in their run. Returns whether that is new."""
        run = None if seat.is_host else self.runs.at_seat(seat)
        if not (run and run.enrol(member)):
            return False
        self.runs.unsaved.add(run)
        return True

    def go_on_if_open(self, lesson_id: str, lesson: Lesson) -> Started:
        """If the class has this lesson open, bring it back from behind anything that has interrupted it."""
        for run in self.runs.open_for(None):
            if run.state.lesson_id == lesson_id or run.lesson == lesson:
                while (newest := self.runs.newest()) and newest is not run:
                    self.runs.end(newest)
                return Started(was_open=True, is_outdated=run.lesson != lesson)
        return Started(was_open=False)

    def start(self, lesson: Lesson, state: RunState, resumes: bool = False) -> None:
        """With `resumes`, an earlier run of the same lesson goes on from the step that `state` gives.

        That step then only interrupts a different lesson that is open.
        """
        if state.step >= len(lesson.steps):
            raise PatternError(f"This lesson has only {len(lesson.steps)} steps.")
        run = (self.store.latest_of(lesson, state.solo) if resumes else None) or self.store.new(lesson, state)
        run.state.step, run.state.own_pace = state.step, state.own_pace
        self.runs.open(run, time.time(), is_one_step=resumes)
        if run.state.own_pace:
            run.state.first_step = state.step
            for member in list(run.progress):
                run.move(member, state.step)

    def show_work(self, run: Run, guest: int, work: Attempt | Draft) -> None:
        if run.lesson.steps[work.step].kind != "make":
            raise PatternError("There is no such drawing.")
        which = f"try {run.attempts(work.member, work.step).index(work) + 1}" if isinstance(work, Attempt) else "draft"
        self._tries.append(ShownTry(guest, f"{which} at step {work.step + 1}", self.boards.board_of_work(run, work)))
        self._roster.shown = guest

    def close_unused(self) -> None:
        """Call this once every page is at its seat."""
        self.boards.close_unused()
        while len(self._tries) > (1 if self._tries and self._tries[-1].guest == self._roster.shown else 0):
            self._tries.pop(0).board.close()

    def wait_until_closed(self) -> None:
        """Until the boards that are out of use have been stored, with any copies of them."""
        gevent.wait(list(self.boards.closing.values()))
