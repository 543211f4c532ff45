"""A room: its people, what they are doing, and their open pages. A subclass gives it boards and a store.

Every change to the people, the activities or a run is made within `with room.changing():`, which moves the pages to
their new seats and has the change saved.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Generic, NamedTuple, Protocol, TypeVar

from lifeboard.languages import Language
from lifeboard.message import Message
from lifeboard.rooms.classroom.activities import Activities
from lifeboard.rooms.classroom.guest_limits import StrokeLimiter, check_may_open_page
from lifeboard.rooms.classroom.seats import SHARED, BoardKey, Seat
from lifeboard.rooms.game.strokes import HOST
from lifeboard.rooms.people.roster import Guest, Roster
from lifeboard.rooms.protocol.fields import Right
from lifeboard.rooms.protocol.messages import HostView

ALL_BUT_HOSTING: tuple[Right, ...] = "draw", "run", "edit"
TRIAL_GUEST = Guest(HOST, "")


class SeatedPage(Protocol):
    member: str
    seat: Seat
    language: Language


AnyPage = TypeVar("AnyPage", bound=SeatedPage)


class ShownDrawing(NamedTuple):
    """A student's try or draft, which the hosts see in place of that student's board."""

    guest: int
    label: Message
    board: BoardKey


class Room(ABC, Generic[AnyPage]):
    def __init__(self, owner: str, roster: Roster, activities: Activities, with_boards: set[str]) -> None:
        self.owner, self.roster, self.activities = owner, roster, activities
        self.with_boards = with_boards
        """The members who have used their own board. The others' are made afresh from each copy of the shared one."""
        self.pages: set[AnyPage] = set()
        self.stroke_limiter = StrokeLimiter()
        self.last_shown: ShownDrawing | None = None

    def member_among(self, ids: Sequence[str]) -> str:
        """Of all the ids that one person has, the one that this room knows them by. The first is for a newcomer."""
        known = (one for one in ids if one in self.roster.guests or one in self.roster.devices)
        return self.owner if self.owner in ids else next(known, ids[0])

    def seat_of(self, member: str) -> Seat | None:
        """None for someone who is not in the room."""
        person, activities = self.roster.person_of(member), self.activities
        guest, activity = None if person == self.owner else self.roster.guests.get(person), activities.of_class
        if person == self.owner or (guest and guest.standing == "host"):
            if trials := activities.with_runs(person):
                run = activities.runs[trials[-1].run_id]
                return Seat(ALL_BUT_HOSTING, member, BoardKey.of_run(run, person), person, run, TRIAL_GUEST)
            student, rights = self.roster.find_member(activity.shown), tuple[Right, ...](("run", "host"))
            if student and (drawing := self.shown_drawing):
                return Seat(rights, self.owner, drawing.board, student, None, guest)
            rights = rights if student else (*ALL_BUT_HOSTING, "host")
            return Seat(rights, self.owner, self.board_of(student), student, activities.class_run, guest)
        if guest is None or guest.standing == "removed":
            return None
        if activity.is_apart:
            board = self.board_of(person)
            return Seat(() if activity.is_paused else ALL_BUT_HOSTING, member, board, person, board.run, guest)
        may_draw = self.roster.guests_draw or self.roster.pen == guest.number
        return Seat(("draw",) if may_draw else (), member, self.board_of(None), None, activities.class_run, guest)

    def board_of(self, student: str | None) -> BoardKey:
        """The board that this student has when the class is apart, or with None, the one that the class shares."""
        if own := self.activities.with_runs(None) or (student and self.activities.with_runs(student)):
            return BoardKey.of_run(self.activities.runs[own[-1].run_id], student)
        return BoardKey(self.board_holder(student)) if student else SHARED

    def board_holder(self, student: str) -> str:
        """The member under which a student's own board is stored: the newest of their devices that has used one."""
        return next((one for one in reversed(self.roster.devices_of(student)) if one in self.with_boards), student)

    def is_in_use(self, key: BoardKey) -> bool:
        """Whether a page may be seated at this board, now or once a step that interrupts its run is over."""
        if key.answer:
            return bool(self.shown_drawing and self.shown_drawing.board == key)
        return not key.run or (key.run.is_open and key == BoardKey.of_run(key.run, key.member))

    @property
    def shown_drawing(self) -> ShownDrawing | None:
        return self.last_shown if self.last_shown and self.last_shown.guest == self.activities.of_class.shown else None

    def present_guests(self) -> set[str]:
        return {self.roster.person_of(page.member) for page in self.pages} - {self.owner}

    def join(self, page: AnyPage) -> None:
        check_may_open_page(sum(other.member == page.member for other in self.pages), page.member == self.owner)
        if page.member == self.owner:
            self.pages.add(page)
            return self.reseat(page.member)
        with self.changing(page.member):
            self.roster.admit(
                self.roster.person_of(page.member), self.present_guests(), self.with_boards, page.language
            )
            self.pages.add(page)
        return None

    def note_used(self, seat: Seat) -> None:
        """From now on, a guest's own board at this seat is kept."""
        if seat.board.member and not seat.board.run and seat.board.member not in self.with_boards:
            with self.changing(seat.board.member):
                self.with_boards.add(seat.board.member)

    @contextmanager
    def changing(self, member: str | None = None) -> Iterator[None]:
        """Give a `member` if the change concerns no other guest. A change that is refused must have changed nothing."""
        yield
        moved = self.roster.deal_teams(self.present_guests())
        self.reseat(member if {*moved} <= {member and self.roster.person_of(member)} else None)
        self.save_soon()

    def reseat(self, member: str | None = None) -> None:
        """Put each page in its seat, or only those that show this member's student."""
        student = member and self.roster.person_of(member)
        for page in list(self.pages):
            shows = self.roster.person_of(page.member), page.seat.worker, page.seat.board_owner
            if not student or student in shows:
                if (seat := self.seat_of(page.member)) and seat.run and seat.guest and not seat.is_host:
                    seat.run.enrol(page.member)
                    seat.guest.has_results = True
                self.place(page, seat)
        if not self.shown_drawing:
            self.last_shown = None

    @abstractmethod
    def place(self, page: AnyPage, seat: Seat | None) -> None:
        """Move the page to its seat's board, and tell it what is new. With no seat, it leaves the room."""

    @abstractmethod
    def save_soon(self) -> None: ...

    @abstractmethod
    def copy_shared_board(self) -> None:
        """Take the copy that guests' own boards will start from. This may wait, and may be refused."""

    @abstractmethod
    def renew_own_boards(self) -> None:
        """Start the unused boards afresh, and open any new handout on the others."""

    @abstractmethod
    def pause_guests_boards(self) -> None: ...

    def keep_other_boards(self, student: str) -> None:
        """A student uses one of their devices' own boards. Put copies of the others in their My boards."""

    def carry_drawing(self, key: BoardKey) -> None:
        """Open the drawing that is on this board on the shared one, unless that holds work of its own."""

    def share_view(self, page: AnyPage, view: HostView, claims: bool) -> None:
        """Pass a host's view on to the other pages, with its `calls` added to those so far."""
