"""Commands that move through a running lesson. Starting and handing in are routes: they wait for the store."""

import time
from abc import abstractmethod
from typing import Annotated

from msgspec import Meta

from lifeboard.errors import NotAllowedError, PatternError
from lifeboard.learn.lessons.model import MAX_PROGRAM_CHARACTERS
from lifeboard.learn.lessons.prediction import MAX_SIDE
from lifeboard.rooms.commands.base import Command, Page, Room, command
from lifeboard.rooms.commands.playback import Step
from lifeboard.rooms.protocol.fields import Id, Offset, ShortText
from lifeboard.rooms.protocol.messages import Reply
from lifeboard.rooms.teaching.open_runs import leads, moves
from lifeboard.rooms.teaching.run import Answer, Run

MAX_ANSWER_CHARACTERS = MAX_PROGRAM_CHARACTERS

Marks = Annotated[list[tuple[Offset, Offset]], Meta(max_length=MAX_SIDE**2)]
"""A prediction's cells, counted from the corner of its frame."""
Words = Annotated[str, Meta(max_length=MAX_ANSWER_CHARACTERS)]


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
            run.changing_progress(room.roster.person_of(page.member)).step = self.step
            return room.note_own_change(page.member)
        run.state.step, room.roster.shown = self.step, None
        if not run.state.own_pace:
            room.runs.seat_class(run)
        return room.note_roster_change()


@command("host")
class SetPace(LessonCommand):
    """Everyone goes on from the host's step."""

    own_pace: bool

    def apply(self, room: Room, page: Page, run: Run) -> None:
        if self.own_pace and not run.state.own_pace:
            for member in run.progress:
                run.changing_progress(member).step = run.state.step
        run.state.own_pace = self.own_pace
        room.runs.seat_class(run)
        room.note_roster_change()


@command("host")
class Reveal(LessonCommand):
    step: Id

    def apply(self, room: Room, page: Page, run: Run) -> None:
        room.runs.changing(page.seat, self.run_id, self.step).reveal(self.step, time.time())
        room.note_roster_change()


@command(None)
class Draft(LessonCommand):
    """Keep marks or words that have not been handed in."""

    step: Id
    cells: Marks = []  # noqa: RUF012
    text: Words = ""

    def apply(self, room: Room, page: Page, run: Run) -> None:
        room.runs.changing(page.seat, self.run_id, self.step)
        run.keep_draft(room.roster.person_of(page.member), self.step, answer_of(self.cells, self.text))
        room.note_own_change(page.member)


@command(None)
class EndLesson(LessonCommand):
    then_step: bool = False
    """Whether the board that comes back goes on by a generation, as after a prediction about it."""

    def apply(self, room: Room, page: Page, run: Run) -> None:
        if not leads(page.seat, run):
            raise NotAllowedError("Only the host can end the lesson.")
        room.runs.end(run)
        room.note_roster_change()
        if self.then_step:
            Step().execute(room, page, 0)


def answer_of(cells: list[tuple[int, int]], text: str) -> Answer:
    """Text with half a surrogate pair could not be stored."""
    return Answer(tuple(sorted(set(cells))), text.encode(errors="replace").decode())
