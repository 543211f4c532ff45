"""The runs that are open in a room, and which of them each seat takes part in."""

from lifeboard.errors import NotAllowedError, PatternError
from lifeboard.rooms.classroom.permissions import Seat
from lifeboard.rooms.people.roster import Roster
from lifeboard.rooms.teaching.run import Run

LEAST_SECONDS_APART = 0.001


class OpenRuns:
    def __init__(self, roster: Roster, runs: list[Run]) -> None:
        self.runs = runs
        """The newest last. The class, and each person, has at most a lesson, one step of another, and a prediction."""
        self.unsaved: set[Run] = set()
        self._roster = roster

    def newest(self, solo: str | None = None) -> Run | None:
        return next(reversed(self.open_for(solo)), None)

    def on_board(self, board_owner: str | None) -> Run | None:
        """The run whose step is shown in place of this guest's own board, or with None, of the shared board."""
        if board_owner in self._roster.trying:
            return self.newest(board_owner)
        return self.newest() or self.newest(board_owner)

    def at_seat(self, seat: Seat) -> Run | None:
        """A host who looks at a guest's board takes no part in a run that the guest has to themself."""
        return self.newest() if seat.is_host else self.on_board(seat.board_owner)

    def changing(self, seat: Seat, run_id: str, step: int | None = None) -> Run:
        """The seat's run, which will be saved, if it is still the one, and at the step, that the page had in view."""
        run = self.at_seat(seat)
        if not run or run.id != run_id:
            raise PatternError("That lesson has ended.")
        if step not in (None, run.step_of(seat.board_owner)):
            raise PatternError("The lesson has moved on to another step.")
        if seat.board_owner and not seat.rights:
            raise NotAllowedError("The host has paused everyone.")
        self.unsaved.add(run)
        return run

    def open_for(self, solo: str | None) -> list[Run]:
        """The class's runs, or those that this student has to themself, on whichever device they began."""
        return [run for run in self.runs if run.state.solo in (self._roster.devices_of(solo) if solo else [None])]

    def interrupts(self, run: Run) -> bool:
        """Whether an earlier run goes on when this one ends."""
        return self.open_for(run.state.solo)[0] is not run

    def open(self, run: Run, now: float, is_one_step: bool = False) -> None:
        """A quick prediction interrupts any lesson, and one step interrupts the first. Every other run ends."""
        others = self.open_for(run.state.solo)
        lessons = [one for one in others if not one.state.is_quick and one.lesson != run.lesson]
        kept = lessons if run.state.is_quick else [one for one in others[:1] if is_one_step and one in lessons]
        for other in others:
            if other not in kept:
                self._close(other)
        if kept and not run.state.solo:
            run.state.own_pace = False
        # The open runs are put back in this order after a restart, so it must hold even if the clock is set back.
        run.state.opened_at = max([now, *((one.state.opened_at or 0) + LEAST_SECONDS_APART for one in self.runs)])
        self.runs.append(run)
        self.unsaved.add(run)
        self.seat_class(run)

    def end(self, run: Run) -> None:
        self._close(run)
        if run.state.solo:
            if not self.newest(run.state.solo):
                self._roster.trying.discard(run.state.solo)
        elif interrupted := self.newest():
            self.seat_class(interrupted)
        else:
            self._roster.own_boards, self._roster.held, self._roster.shown = False, False, None

    def seat_class(self, run: Run) -> None:
        """Guests are on boards of their own to make something or to go at their own pace, and otherwise together."""
        if not run.state.solo:
            self._roster.own_boards = run.state.own_pace or run.lesson.steps[run.state.step].kind == "make"
            self._roster.held, self._roster.shown = False, None

    def _close(self, run: Run) -> None:
        run.state.opened_at = None
        self.runs.remove(run)
        self.unsaved.add(run)


def leads(seat: Seat, run: Run) -> bool:
    """Whether this seat may end the run."""
    return seat.is_host or run.state.solo is not None


def moves(seat: Seat, run: Run) -> bool:
    """Whether this seat may go to another step."""
    return seat.is_host or (run.state.own_pace and seat.board_owner is not None)
