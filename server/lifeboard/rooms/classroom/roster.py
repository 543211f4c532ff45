"""Who is in a room, and the switches that its hosts have set.

A member is a browser, known by the hash of its secret. That hash never leaves the server: pages know guests by number.
"""

from collections.abc import Collection

import msgspec

from lifeboard.errors import NotAllowedError, PatternError
from lifeboard.rooms.classroom.guest_names import new_name
from lifeboard.rooms.protocol import messages
from lifeboard.rooms.protocol.fields import Standing

MAX_GUESTS_PRESENT = 500
MAX_GUESTS_REMEMBERED = 1500


class Guest(msgspec.Struct):
    number: int
    name: str
    """A made-up one, such as Brave Otter."""
    standing: Standing = "guest"
    given_name: str = ""
    """The one that they or a host typed."""
    has_results: bool = False

    @property
    def full_name(self) -> str:
        return self.given_name or self.name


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
    asks_names: bool = False
    hides_names: bool = False
    """Whether hosts' screens show the made-up names, as for a projector."""
    devices: dict[str, str] = {}
    """For each browser that a host has said is another guest's device, that guest's member."""
    trying: set[str] = msgspec.field(default_factory=set)
    """The hosts who are trying a lesson as a student."""
    challenge: str | None = None
    solved: set[int] = msgspec.field(default_factory=set)
    """Like `challenge`, this is set only in store format 2, and is made a run of a lesson on loading."""

    def person_of(self, member: str) -> str:
        """The member under which this browser's name and work are kept."""
        return self.devices.get(member, member)

    def devices_of(self, member: str) -> list[str]:
        return [member, *(device for device, person in self.devices.items() if person == member)]

    def members(self) -> set[str]:
        """The browsers that may come back."""
        people = {member for member, guest in self.guests.items() if guest.standing != "removed"}
        return people | {device for device, person in self.devices.items() if person in people}

    def students(self) -> dict[str, Guest]:
        return {member: guest for member, guest in self.guests.items() if guest.standing == "guest"}

    def needs_name(self, guest: Guest) -> bool:
        return self.asks_names and guest.standing == "guest" and not guest.given_name

    def shown_name(self, guest: Guest) -> str:
        """As hosts' screens show it."""
        return guest.name if self.hides_names else guest.full_name

    def add_device(self, number: int, earlier: int) -> None:
        device, person = self.member_numbered(number), self.member_numbered(earlier)
        if device == person or not {device, person} <= self.students().keys():
            raise PatternError("Choose two different guests, neither of them a host.")
        self.devices |= dict.fromkeys(self.devices_of(device), person)
        self.guests[person].has_results |= self.guests.pop(device).has_results
        self.deselect(number)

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
            self._forget_someone({*present, *with_boards, *self.devices.values()})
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

    def describe(
        self, owner: str, present: Collection[str], with_boards: Collection[str], pages: int
    ) -> messages.People:
        first_named: dict[str, int] = {}
        for guest in sorted(self.students().values(), key=lambda guest: guest.number):
            first_named.setdefault(guest.full_name.casefold(), guest.number)
        guests = [
            messages.Guest(
                guest.number,
                self.shown_name(guest),
                guest.standing,
                member in present,
                member in with_boards,
                same_as=_earlier(first_named.get(guest.full_name.casefold()), guest),
            )
            for member, guest in self.guests.items()
            if member != owner
        ]
        guests.sort(key=lambda guest: guest.name.casefold())
        switches = self.guests_draw, self.pen, self.closed, self.own_boards, self.held, self.shown
        return messages.People(guests, *switches, self.asks_names, self.hides_names, pages)

    def _forget_someone(self, spared: Collection[str]) -> None:
        for member, guest in self.guests.items():
            if guest.standing == "guest" and member not in spared and not guest.has_results:
                self.deselect(self.guests.pop(member).number)
                return
        raise NotAllowedError(f"This room has had its limit of {MAX_GUESTS_REMEMBERED:,} guests. Ask for a new one.")


def _earlier(number: int | None, guest: Guest) -> int | None:
    return number if number and number < guest.number and guest.standing == "guest" else None
