"""A seat is the board that one browser sees, the run that it takes part in, and its rights there."""

from typing import NamedTuple

from lifeboard.errors import NotAllowedError, RefusedError
from lifeboard.learn.lessons.kinds.base import Answer
from lifeboard.life.quota import Quota
from lifeboard.message import say
from lifeboard.rooms.game.strokes import HOST
from lifeboard.rooms.people.roster import Guest
from lifeboard.rooms.protocol.fields import Right
from lifeboard.rooms.teaching.run import Run

PAUSED = say("The host has paused everyone.")


class BoardKey(NamedTuple):
    """Names one of a room's boards: the shared one, a guest's own, or either of those for a step of a run."""

    member: str | None = None
    """The device under which it is stored. None for a board that the whole class sees."""
    run: Run | None = None
    step: int = 0
    hides_future: bool = False
    answer: Answer | None = None
    """If given, the board only shows this drawing, and is never stored."""

    @classmethod
    def of_step(cls, run: Run, step: int, student: str | None) -> "BoardKey":
        """Where a student's devices each have a board at this step, it is the one that was last drawn on."""
        drawings = run.drawings(student, step) if student else []
        hides_future = run.lesson.steps[step].hides_future and not run.is_revealed(student, step)
        return cls(drawings[-1].member if drawings else student and run.student_of(student), run, step, hides_future)

    @classmethod
    def of_run(cls, run: Run, student: str | None) -> "BoardKey":
        return cls.of_step(run, run.step_of(student), student)


SHARED = BoardKey()


class Seat(NamedTuple):
    rights: tuple[Right, ...]
    worker: str = ""
    """The member under which this browser's work is recorded. All the hosts' counts as the room's owner's."""
    board: BoardKey = SHARED
    board_owner: str | None = None
    """The student whose board it is. None for one that the whole class sees."""
    run: Run | None = None
    guest: Guest | None = None
    """None for the browser that made the room."""

    @property
    def is_host(self) -> bool:
        return "host" in self.rights

    @property
    def is_paused(self) -> bool:
        return bool(self.board_owner and not self.rights)

    @property
    def is_trial(self) -> bool:
        """Whether this is a host who is trying a lesson as a student."""
        return bool(self.guest and self.guest.number == HOST)

    @property
    def author(self) -> int:
        """The author of its edits: the guest's number on the shared board, and otherwise HOST."""
        return self.guest.number if self.guest and not self.board_owner and not self.is_host else HOST

    @property
    def team(self) -> int | None:
        """Only guests on the shared board are held to a team."""
        return self.guest.team if self.guest and self.author != HOST else None

    @property
    def may_end_run(self) -> bool:
        return self.is_host or bool(self.run and self.run.state.student)

    @property
    def may_change_step(self) -> bool:
        return self.is_host or bool(self.run and self.run.state.own_pace and self.board_owner)

    def has_host_limits(self, quota: Quota) -> bool:
        """`quota` is the board's. A host on a guest's board, or on someone else's server, has a guest's limits."""
        return self.is_host and not quota.guest

    def check(self, right: Right | None) -> None:
        if right is None or right in self.rights:
            return
        if self.is_host:
            raise NotAllowedError(say("This is a guest's own board. Go back to the shared board first."))
        if self.board_owner and right != "host":
            raise NotAllowedError(PAUSED)
        raise NotAllowedError(
            say("Guests cannot draw just now.") if right == "draw" else say("Only the host can do that.")
        )

    def checked_run(self, run_id: str, step: int | None = None) -> Run:
        """Its run, if that is still the one, and at the step, that the page had in view."""
        if not self.run or self.run.id != run_id:
            raise RefusedError(say("That lesson has ended."))
        if step not in (None, self.run.step_of(self.board_owner)):
            raise RefusedError(say("The lesson has moved on to another step."))
        if self.is_paused:
            raise NotAllowedError(PAUSED)
        return self.run
