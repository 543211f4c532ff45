"""A room's lessons in memory: its open runs, their boards, and what each page is told of them."""

import time
from collections.abc import Collection
from typing import NamedTuple

import gevent

from lifeboard.errors import PatternError
from lifeboard.learn.lessons.model import Lesson
from lifeboard.rooms.classroom.permissions import Seat
from lifeboard.rooms.classroom.roster import Roster
from lifeboard.rooms.protocol.lessons import LessonStatus
from lifeboard.rooms.teaching.open_runs import OpenRuns
from lifeboard.rooms.teaching.run import Run, RunState
from lifeboard.rooms.teaching.views import run_view
from lifeboard.web.saving.run_store import RunStore
from lifeboard.web.sessions.board_session import BoardSession
from lifeboard.web.sessions.step_boards import BoardKey, StepBoards


class ShownTry(NamedTuple):
    """A drawing that was handed in, which the hosts see in place of its maker's board."""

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

    def enrol(self, seat: Seat, member: str) -> bool:
        """Record that a guest has taken part in their run. Returns whether that is new."""
        run = None if seat.is_host else self.runs.at_seat(seat)
        if not run or member in run.progress:
            return False
        run.changing_progress(member)
        self.runs.unsaved.add(run)
        return True

    def start(self, lesson: Lesson, state: RunState, resumes: bool = False) -> None:
        """With `resumes`, an earlier run of the same lesson goes on from the step that `state` gives.

        That step then only interrupts a different lesson that is open.
        """
        if state.step >= len(lesson.steps):
            raise PatternError(f"This lesson has only {len(lesson.steps)} steps.")
        if run := self.store.latest_of(lesson, state.solo) if resumes else None:
            run.state.step, run.state.own_pace = state.step, state.own_pace
            if state.solo:
                run.changing_progress(state.solo).step = state.step
        self.runs.open(run or self.store.new(lesson, state), time.time(), is_one_step=resumes)

    def show_try(self, run: Run, step: int, guest: int, try_number: int) -> None:
        attempt = run.try_of(self._roster.member_numbered(guest), step, try_number)
        if run.lesson.steps[step].kind != "make":
            raise PatternError("There is no such drawing.")
        board = self.boards.board_of_try(run.lesson.steps[step], attempt.answer.cells)
        self._tries.append(ShownTry(guest, f"try {try_number} at step {step + 1}", board))
        self._roster.shown = guest

    def close_unused(self) -> None:
        """Call this once every page is at its seat."""
        self.boards.close_unused(self.runs.runs)
        while len(self._tries) > (1 if self._tries and self._tries[-1].guest == self._roster.shown else 0):
            self._tries.pop(0).board.close()

    def erase(self, run: Run) -> None:
        """The run must have ended, and its pages have been moved."""
        gevent.wait(list(self.boards.closing.values()))
        self.store.erase([run.id])
