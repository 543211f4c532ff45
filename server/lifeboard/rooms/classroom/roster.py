"""A room's people: who is in it, which board each one sees, and what each may do there.

A member is a browser, known by the hash of its secret. That hash never leaves the server: pages know guests by number.
"""

from collections.abc import Collection
from typing import Literal, NamedTuple

import msgspec

from lifeboard.errors import NotAllowedError, PatternError
from lifeboard.learn.challenges import challenge_named
from lifeboard.rooms.classroom.guest_names import new_name
from lifeboard.rooms.commands import base as commands
from lifeboard.rooms.commands.base import Standing
from lifeboard.rooms.game.strokes import HOST

MAX_GUESTS_PRESENT = 250
MAX_GUESTS_REMEMBERED = 1000

Right = Literal["draw", "run", "edit", "host"]
NEEDS: dict[type, Right | None] = {
    commands.Watch: None,
    commands.Answer: None,
    commands.Paint: "draw",
    commands.Undo: "draw",
    **dict.fromkeys(commands.Running.__args__, "run"),
    **dict.fromkeys(commands.Hosting.__args__, "host"),
}
"""Whatever is not here needs "edit"."""


class Guest(msgspec.Struct):
    number: int
    name: str
    standing: Standing = "guest"


class Seat(NamedTuple):
    rights: tuple[Right, ...]
    desk: str | None = None
    """The member whose own board it faces. None for the shared board."""
    guest: Guest | None = None
    """None for the browser that made the room."""

    @property
    def author(self) -> int:
        """Who its game takes it for: on their own board, a guest is as good as a host."""
        return self.guest.number if self.guest and not self.desk and "host" not in self.rights else HOST

    def check(self, right: Right | None) -> None:
        if right is None or right in self.rights:
            return
        if "host" in self.rights:
            raise NotAllowedError("This is a guest's own board. Go back to the shared board first.")
        if self.desk and right != "host":
            raise NotAllowedError("The host has paused everyone.")
        raise NotAllowedError("Guests cannot draw just now." if right == "draw" else "Only the host can do that.")

    def permitted(self, command: commands.Command) -> commands.Command:
        """The command as it is meant from this seat."""
        self.check(NEEDS.get(type(command), "edit"))
        if isinstance(command, commands.Undo) and "edit" not in self.rights and self.guest:
            return commands.TakeBack(self.guest.number, last=True, id=command.id)
        return command


class Roster(msgspec.Struct):
    """This is stored as JSON: add fields with defaults, and change none."""

    guests: dict[str, Guest] = {}
    """By member, the longest away first."""
    last_number: int = 0
    guests_draw: bool = False
    pen: int | None = None
    """The one guest who may draw although the others may not."""
    closed: bool = False
    own_boards: bool = False
    held: bool = False
    """Whether guests' own boards are paused, and out of their hands."""
    shown: int | None = None
    """The guest whose own board the hosts see."""
    handouts: int = 0
    """How often the shared board has been handed out to replace guests' own."""
    challenge: str | None = None
    solved: set[int] = msgspec.field(default_factory=set)
    """The guests who have met the challenge."""

    def check_door(self, member: str, present: Collection[str]) -> None:
        guest = self.guests.get(member)
        if guest and guest.standing == "removed":
            raise NotAllowedError("The host has removed you from this room.")
        if not guest and self.closed:
            raise NotAllowedError("This room is closed to newcomers. Ask its host to open it.")
        if member not in present and len(present) >= MAX_GUESTS_PRESENT and not (guest and guest.standing == "host"):
            raise NotAllowedError(f"This room is at its limit of {MAX_GUESTS_PRESENT} guests.")

    def admit(self, member: str, present: Collection[str], with_boards: Collection[str]) -> None:
        self.check_door(member, present)
        if member not in self.guests and len(self.guests) >= MAX_GUESTS_REMEMBERED:
            self._forget_someone({*present, *with_boards})
        guest = self.guests.pop(member, None)
        if guest is None:
            self.last_number += 1
            guest = Guest(self.last_number, new_name(member, (other.name for other in self.guests.values())))
        self.guests[member] = guest

    def seat(self, member: str, owner: str) -> Seat | None:
        """None for someone who is not in the room."""
        guest = None if member == owner else self.guests.get(member)
        if member == owner or (guest and guest.standing == "host"):
            if self.shown is None:
                return Seat(("draw", "run", "edit", "host"), None, guest)
            return Seat(("run", "host"), self.member_numbered(self.shown), guest)
        if guest is None or guest.standing == "removed":
            return None
        if self.own_boards:
            return Seat(() if self.held else ("draw", "run", "edit"), member, guest)
        return Seat(("draw",) if self.guests_draw or self.pen == guest.number else (), None, guest)

    def apply(self, command: commands.Hosting) -> None:
        match command:
            case commands.Arrange():
                for name in ("guests_draw", "closed", "own_boards", "held"):
                    if (value := getattr(command, name)) is not None:
                        setattr(self, name, value)
                self.held &= self.own_boards
                if command.guests_draw is not None:
                    self.pen = None
                if command.own_boards is not None:
                    self.shown = None
            case commands.HandOut():
                self.handouts, self.own_boards, self.held, self.shown = self.handouts + 1, True, False, None
                self.challenge, self.solved = None, set()
            case commands.SetChallenge():
                if command.challenge is not None:
                    challenge_named(command.challenge)
                    self.apply(commands.HandOut())
                self.challenge, self.solved = command.challenge, set()
            case commands.Pen():
                self.pen = self._checked(command.guest)
                self.guests_draw &= self.pen is None
            case commands.Show():
                self.shown = self._checked(command.guest)
            case commands.Appoint():
                self.guests[self.member_numbered(command.guest)].standing = command.standing
                self._let_go(command.guest)

    def member_numbered(self, number: int) -> str:
        for member, guest in self.guests.items():
            if guest.number == number:
                return member
        raise PatternError("There is no such guest in this room.")

    def _checked(self, number: int | None) -> int | None:
        return None if number is None else self.guests[self.member_numbered(number)].number

    def _let_go(self, number: int) -> None:
        self.pen, self.shown = (None if held == number else held for held in (self.pen, self.shown))

    def _forget_someone(self, spared: Collection[str]) -> None:
        for member, guest in self.guests.items():
            if guest.standing == "guest" and member not in spared and guest.number != self.shown:
                self._let_go(self.guests.pop(member).number)
                return
        raise NotAllowedError(f"This room has had its limit of {MAX_GUESTS_REMEMBERED:,} guests. Ask for a new one.")
