"""Commands that move through a running lesson. Starting one and sending work are routes: they wait for the store."""

import time
from abc import abstractmethod

from lifeboard.errors import NotAllowedError, PatternError
from lifeboard.rooms.commands.base import Command, Page, Room, command
from lifeboard.rooms.commands.playback import Step
from lifeboard.rooms.protocol.fields import Id, ShortText
from lifeboard.rooms.protocol.messages import Reply
from lifeboard.rooms.teaching.open_runs import leads, moves
from lifeboard.rooms.teaching.run import Run


class LessonCommand(Command, kw_only=True):
    run_id: ShortText

    def run(self, room: Room, page: Page, now: float) -> None:
        run = room.runs.changing(page.seat, self.run_id)
        self.apply(room, page, run)
        if self.id is not None:
            page.send(Reply(self.id))

    @abstractmethod
    def apply(self, room: Room, page: Page, run: Run) -> None: ...


@command(None)
class GoToStep(LessonCommand):
    """A host moves the shared board, and with it the class unless each is at their own pace."""

    step: Id

    def apply(self, room: Room, page: Page, run: Run) -> None:
        if not moves(page.seat, run):
            raise NotAllowedError("The host chooses the step.")
        if self.step >= len(run.lesson.steps):
            raise PatternError(f"This lesson has only {len(run.lesson.steps)} steps.")
        if not page.seat.is_host:
            run.move(page.member, self.step)
            return room.note_own_change(page.member)
        run.state.step, room.roster.shown = self.step, None
        if not run.state.own_pace:
            room.runs.seat_class(run)
        return room.note_roster_change()


@command("host")
class SetPace(LessonCommand):
    """At their own pace, each goes on from the last step that they saw."""

    own_pace: bool

    def apply(self, room: Room, page: Page, run: Run) -> None:
        run.state.own_pace = self.own_pace
        room.runs.seat_class(run)
        room.note_roster_change()


@command("host")
class Reveal(LessonCommand):
    step: Id

    def apply(self, room: Room, page: Page, run: Run) -> None:
        room.runs.changing(page.seat, self.run_id, self.step).reveal(self.step, time.time())
        room.save_class()  # Students are told that their drafts were counted only once that is on the disk.
        room.note_roster_change()


@command(None)
class SwapDrafts(LessonCommand):
    """Open the draft that another of this student's devices had."""

    step: Id

    def apply(self, room: Room, page: Page, run: Run) -> None:
        room.runs.changing(page.seat, self.run_id, self.step).swap_drafts(page.member, self.step)
        room.note_own_change(page.member)


@command(None)
class EndLesson(LessonCommand):
    then_step: bool = False
    """Whether the board that comes back goes on by a generation, as after a prediction about it."""

    def apply(self, room: Room, page: Page, run: Run) -> None:
        if not leads(page.seat, run):
            raise NotAllowedError("Only the host can end the lesson.")
        room.end_run(run)
        if self.then_step:
            Step().execute(room, page, 0)
