"""Who is in a room, and the switches that its hosts have set.

A member is a browser, or several that their person has linked. Pages are not told its id: they know guests by number.
A student is one member, or several that a host has joined as their devices, and goes by the first of them.
"""

import re
import secrets
import unicodedata
from collections import Counter
from collections.abc import Collection
from functools import lru_cache

import msgspec

from lifeboard.errors import NotAllowedError, RefusedError
from lifeboard.languages import ENGLISH, Language
from lifeboard.learn.lessons.wording import plain
from lifeboard.message import Message, from_stored, say
from lifeboard.rooms.people.guest_names import new_name
from lifeboard.rooms.protocol.fields import Standing

MAX_GUESTS_PRESENT = 500
MAX_GUESTS_REMEMBERED = 1500
TEAMS = 1, 2

_ACCENTS_AND_SPACING = re.compile(r"[\u0300-\u036f\s.,'_-]")
_STROKED_LETTERS = str.maketrans("øłđħı", "oldhi")


@lru_cache(4096)
def name_key(name: str) -> str:
    """The same for names that differ only in case, accents or spacing. It has no blank in it."""
    letters = _ACCENTS_AND_SPACING.sub("", unicodedata.normalize("NFD", plain(name)))
    return letters.translate(_STROKED_LETTERS) or "".join(name.split())


class Guest(msgspec.Struct):
    number: int
    name: str
    """A made-up name, such as Brave Otter."""
    standing: Standing = "guest"
    given_name: str = ""
    """The name that they or a host typed."""
    has_results: bool = False
    team: int = 0
    """One of TEAMS, once they have been dealt."""
    keeps_team: bool = False
    """Whether they have drawn for their team or a host chose it, so that evening out the teams does not move them."""

    @property
    def full_name(self) -> str:
        return self.given_name or self.name


class WaitingHandIn(msgspec.Struct, omit_defaults=True):
    """A hand-in that was dropped on the class and has not been taken, with what a host has said of it so far."""

    file: str
    packed: bytes = b""
    """Its gzip."""
    size: int = 0
    """In bytes, unpacked."""
    fault: Message | None = None
    """Why it could not be read, if it could not."""
    heading: str = ""
    """With a fault, the line above it, which usually names the student."""
    member: str = ""
    joins_class: bool | None = None
    """Whether it goes with the results of a run that the class did, or with the homework's."""
    accepted: set[str] = set()
    """The doubts in spite of which it is to be taken."""


class Roster(msgspec.Struct):
    """This is stored as JSON: add fields with defaults, and change none."""

    guests: dict[str, Guest] = {}
    """By member, in the order in which they last joined."""
    last_number: int = 0
    guests_draw: bool = False
    pen: int | None = None
    """The one guest who may draw although the others may not."""
    closed: bool = False
    handouts: int = 0
    """How many times a board has been handed out to replace guests' own."""
    asks_names: bool = False
    hides_names: bool = False
    """Whether hosts' screens show the made-up names, as for a projector."""
    names_chosen_at: float = 0
    """When a host last changed either of those two switches here. A new class starts with the latest choice."""
    devices: dict[str, str] = {}
    """For each browser that a host has said is another guest's device, that guest's member at the time."""
    joined_guests: dict[str, Guest] = {}
    """Who each of those devices was before, so that it can be parted from its student again."""
    name: str = ""
    """The last name that a host gave the room's board. The class keeps it when a pattern replaces the board."""
    hand_ins: dict[str, WaitingHandIn] = {}
    """By a hash of what each holds."""

    def person_of(self, member: str) -> str:
        """The member that this browser's student goes by."""
        while member in self.devices:
            member = self.devices[member]
        return member

    def devices_of(self, member: str) -> list[str]:
        """All of the devices of this browser's student, in the order in which they became theirs."""
        person = self.person_of(member)
        if person not in self.devices.values():
            return [person]
        return [person, *(device for device in self.devices if self.person_of(device) == person)]

    def members(self) -> set[str]:
        """The browsers that may come back."""
        people = {member for member, guest in self.guests.items() if guest.standing != "removed"}
        return people | {device for device in self.devices if self.person_of(device) in people}

    def students(self) -> dict[str, Guest]:
        return {member: guest for member, guest in self.guests.items() if guest.standing == "guest"}

    def needs_name(self, guest: Guest) -> bool:
        return self.asks_names and guest.standing == "guest" and not guest.given_name

    def shown_name(self, guest: Guest) -> str:
        """As hosts' screens show it."""
        return guest.name if self.hides_names else guest.full_name

    def add_device(self, number: int, earlier: int) -> str:
        """Returns the student whom both now are."""
        device, person = self.member_numbered(number), self.member_numbered(earlier)
        if device == person or not {device, person} <= self.students().keys():
            raise RefusedError(say("Choose two different guests, neither of them a host."))
        self.devices[device], student = person, self.guests[person]
        joined = self.joined_guests[device] = self.guests.pop(device)
        student.has_results |= joined.has_results
        student.given_name = student.given_name or joined.given_name
        self.take_pen_from(number)
        return person

    def remove_device(self, number: int) -> None:
        """Undo `add_device` for the guest who had this number."""
        device = next((device for device, guest in self.joined_guests.items() if guest.number == number), None)
        if not device:
            raise RefusedError(say("That device is not joined to anyone."))
        self.guests[device] = self.joined_guests.pop(device)
        self.guests[device].has_results |= self.guests[self.person_of(device)].has_results
        del self.devices[device]

    def deal_teams(self, present: Collection[str]) -> list[str]:
        """Give each student who is here a team, and even the teams out. Returns those whose team has changed."""
        players = {member: guest for member, guest in self.students().items() if member in present}
        sizes, moved = Counter(guest.team for guest in players.values()), []
        for member, guest in sorted(players.items(), key=lambda pair: (pair[1].team != 0, -pair[1].number)):
            smaller = min(TEAMS, key=sizes.__getitem__)
            if not guest.team or (not guest.keeps_team and sizes[guest.team] > sizes[smaller] + 1):
                sizes.update({guest.team: -1, smaller: 1})
                guest.team = smaller
                moved.append(member)
        return moved

    def check_may_join(self, member: str, present: Collection[str]) -> None:
        guest = self.guests.get(member)
        if guest and guest.standing == "removed":
            raise NotAllowedError(say("The host has removed you from this room."))
        if not guest and self.closed:
            raise NotAllowedError(say("This room is closed to newcomers. Ask its host to open it."))
        if member not in present and len(present) >= MAX_GUESTS_PRESENT and not (guest and guest.standing == "host"):
            raise NotAllowedError(say("This room is at its limit of {most} guests.", most=MAX_GUESTS_PRESENT))

    def admit(
        self, member: str, present: Collection[str], with_boards: Collection[str], language: Language = ENGLISH
    ) -> None:
        self.check_may_join(member, present)
        if member not in self.guests and len(self.guests) >= MAX_GUESTS_REMEMBERED:
            self._forget_someone({*present, *with_boards, *self.devices.values()})
        self.guests[member] = self.guests.pop(member) if member in self.guests else self._new_guest(member, language)

    def add_student(self, name: str, language: Language = ENGLISH) -> str:
        """Add someone who has no browser here, and return their member."""
        if len(self.guests) >= MAX_GUESTS_REMEMBERED:
            raise RefusedError(say("This class is at its limit of {most} students.", most=MAX_GUESTS_REMEMBERED))
        member = secrets.token_hex(16)
        self.guests[member] = msgspec.structs.replace(
            self._new_guest(member, language), given_name=name, has_results=True
        )
        return member

    def find_member(self, number: int | None) -> str | None:
        return (
            next((member for member, guest in self.guests.items() if guest.number == number), None) if number else None
        )

    def member_numbered(self, number: int) -> str:
        if not (member := self.find_member(number)):
            raise RefusedError(say("There is no such guest in this room."))
        return member

    def checked(self, number: int | None) -> int | None:
        """The same number, once it is known to be a guest's or None."""
        return None if number is None else self.guests[self.member_numbered(number)].number

    def take_pen_from(self, number: int) -> None:
        self.pen = None if self.pen == number else self.pen

    def _new_guest(self, member: str, language: Language) -> Guest:
        self.last_number += 1
        return Guest(self.last_number, new_name(member, (other.name for other in self.guests.values()), language))

    def _forget_someone(self, spared: Collection[str]) -> None:
        for member, guest in self.guests.items():
            if guest.standing == "guest" and member not in spared and not guest.has_results:
                self.take_pen_from(self.guests.pop(member).number)
                return
        raise NotAllowedError(
            say("This room has had its limit of {most} guests. Ask for a new one.", most=MAX_GUESTS_REMEMBERED)
        )


def stored_roster(text: str) -> Roster:
    return msgspec.json.decode(text, type=Roster, dec_hook=from_stored)
