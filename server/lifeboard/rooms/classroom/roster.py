"""Who is in a room, and the switches that its hosts have set.

A member is a browser, known by the hash of its secret. That hash never leaves the server: pages know guests by number.
"""

from collections.abc import Collection

import msgspec

from lifeboard.errors import NotAllowedError, PatternError
from lifeboard.rooms.classroom.guest_names import new_name
from lifeboard.rooms.protocol import messages
from lifeboard.rooms.protocol.fields import Standing

MAX_GUESTS_PRESENT = 250
MAX_GUESTS_REMEMBERED = 1000


class Guest(msgspec.Struct):
    number: int
    name: str
    standing: Standing = "guest"


class Roster(msgspec.Struct):
    """This is stored as JSON: add fields with defaults, and change none."""

    guests: dict[str, Guest] = {}
    """By member, in the order in which they last joined."""
    last_number: int = 0
    guests_draw: bool = False
    pen: int | None = None
    """The one guest who may draw although the others may not."""
    closed: bool = False
    own_boards: bool = False
    held: bool = False
    """Whether guests' own boards are paused, and they may not change them."""
    shown: int | None = None
    """The guest whose own board the hosts see."""
    handouts: int = 0
    """How many times a board has been handed out to replace guests' own."""
    challenge: str | None = None
    solved: set[int] = msgspec.field(default_factory=set)
    """The guests who have solved the challenge."""

    def check_may_join(self, member: str, present: Collection[str]) -> None:
        guest = self.guests.get(member)
        if guest and guest.standing == "removed":
            raise NotAllowedError("The host has removed you from this room.")
        if not guest and self.closed:
            raise NotAllowedError("This room is closed to newcomers. Ask its host to open it.")
        if member not in present and len(present) >= MAX_GUESTS_PRESENT and not (guest and guest.standing == "host"):
            raise NotAllowedError(f"This room is at its limit of {MAX_GUESTS_PRESENT} guests.")

    def admit(self, member: str, present: Collection[str], with_boards: Collection[str]) -> None:
        self.check_may_join(member, present)
        if member not in self.guests and len(self.guests) >= MAX_GUESTS_REMEMBERED:
            self._forget_someone({*present, *with_boards})
        guest = self.guests.pop(member, None)
        if guest is None:
            self.last_number += 1
            guest = Guest(self.last_number, new_name(member, (other.name for other in self.guests.values())))
        self.guests[member] = guest

    def member_numbered(self, number: int) -> str:
        for member, guest in self.guests.items():
            if guest.number == number:
                return member
        raise PatternError("There is no such guest in this room.")

    def checked(self, number: int | None) -> int | None:
        """The same number, once it is known to be a guest's or None."""
        return None if number is None else self.guests[self.member_numbered(number)].number

    def deselect(self, number: int) -> None:
        """Take the pen from this guest, and stop showing their board."""
        self.pen, self.shown = (None if chosen == number else chosen for chosen in (self.pen, self.shown))

    def record_solution(self, member: str, challenge: str) -> bool:
        """Only a solution of the challenge that is set counts. Returns whether this one did."""
        if counts := challenge == self.challenge and member in self.guests:
            self.solved.add(self.guests[member].number)
        return counts

    def describe(
        self, owner: str, present: Collection[str], with_boards: Collection[str], pages: int
    ) -> messages.People:
        guests = [
            messages.Guest(guest.number, guest.name, guest.standing, member in present, member in with_boards)
            for member, guest in sorted(self.guests.items(), key=lambda pair: pair[1].name)
            if member != owner
        ]
        switches = self.guests_draw, self.pen, self.closed, self.own_boards, self.held, self.shown, self.challenge
        return messages.People(guests, *switches, sorted(self.solved), pages)

    def _forget_someone(self, spared: Collection[str]) -> None:
        for member, guest in self.guests.items():
            if guest.standing == "guest" and member not in spared and guest.number != self.shown:
                self.deselect(self.guests.pop(member).number)
                return
        raise NotAllowedError(f"This room has had its limit of {MAX_GUESTS_REMEMBERED:,} guests. Ask for a new one.")
