"""Commands that move through a running lesson. Starting one and sending work are routes: they wait for the store."""

import time
from abc import abstractmethod

from lifeboard.errors import NotAllowedError
from lifeboard.message import say
from lifeboard.rooms.classroom.seats import BoardKey
from lifeboard.rooms.commands.base import AnyRoom, Command, Page, command
from lifeboard.rooms.commands.playback import StepForward
from lifeboard.rooms.protocol.fields import Id, ShortText
from lifeboard.rooms.teaching.run import Run


class LessonCommand(Command, kw_only=True):
    run_id: ShortText

    def run(self, room: AnyRoom, page: Page, now: float) -> None:
        with room.changing(None if page.seat.is_host or page.seat.is_trial else page.member):
            self.apply(room, page, page.seat.checked_run(self.run_id))
        self.confirm(page)

    @abstractmethod
    def apply(self, room: AnyRoom, page: Page, run: Run) -> None: ...


@command(None)
class GoToStep(LessonCommand):
    """A host moves the shared board, and with it the class unless each is at their own pace."""

    step: Id

    def apply(self, room: AnyRoom, page: Page, run: Run) -> None:
        if not page.seat.may_change_step:
            raise NotAllowedError(say("The host chooses the step."))
        run.lesson.check_has_step(self.step)
        if not page.seat.is_host:
            return run.move(page.member, self.step)
        run.state.step = self.step
        return room.activities.show(None) if run.state.own_pace else room.activities.regroup()


@command("host")
class SetPace(LessonCommand):
    """At their own pace, each goes on from the last step that they saw."""

    own_pace: bool

    def apply(self, room: AnyRoom, page: Page, run: Run) -> None:
        run.state.own_pace = self.own_pace
        room.activities.regroup()


@command("host")
class Reveal(LessonCommand):
    step: Id

    def apply(self, room: AnyRoom, page: Page, run: Run) -> None:
        page.seat.checked_run(self.run_id, self.step).reveal(self.step, time.time())


@command(None)
class SwapDrafts(LessonCommand):
    """Open the draft that another of this student's devices had."""

    step: Id

    def apply(self, room: AnyRoom, page: Page, run: Run) -> None:
        page.seat.checked_run(self.run_id, self.step).swap_drafts(page.member, self.step)


@command(None)
class EndLesson(LessonCommand):
    then_step: bool = False
    """Whether the board that comes back goes on by a generation, as after a prediction about it."""

    def run(self, room: AnyRoom, page: Page, now: float) -> None:
        super().run(room, page, now)
        if self.then_step:
            StepForward().execute(room, page, now)

    def apply(self, room: AnyRoom, page: Page, run: Run) -> None:
        if not page.seat.may_end_run:
            raise NotAllowedError(say("Only the host can end the lesson."))
        # Someone who finishes a lesson with no class goes on with its last drawing.
        is_alone = page.seat.is_host and run.progress.keys() <= {room.owner}
        if is_alone and run.state.step + 1 == len(run.lesson.steps) and len(room.activities.with_runs(None)) == 1:
            room.carry_drawing(BoardKey.of_run(run, None))
        room.activities.end(run)
