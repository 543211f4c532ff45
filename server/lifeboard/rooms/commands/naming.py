"""Commands that say who a guest is."""

from lifeboard.errors import NotAllowedError, RefusedError
from lifeboard.formats.pattern import one_line
from lifeboard.message import say
from lifeboard.rooms.commands.base import AnyRoom, Command, Page, RosterCommand, command
from lifeboard.rooms.protocol.fields import GuestNumber, ShortText

MAX_NAME_CHARACTERS = 40


@command(None)
class Introduce(Command):
    """A guest gives their name, once, if the host has asked for names."""

    name: ShortText

    def run(self, room: AnyRoom, page: Page, now: float) -> None:
        if page.seat.is_trial or not (page.seat.guest and room.roster.needs_name(page.seat.guest)):
            raise NotAllowedError(say("Only the host can change your name."))
        with room.changing(page.member):
            page.seat.guest.given_name = _checked(self.name)
        self.confirm(page)


@command("host")
class Rename(RosterCommand):
    guest: GuestNumber
    name: ShortText

    def apply(self, room: AnyRoom) -> None:
        room.roster.guests[room.roster.member_numbered(self.guest)].given_name = _checked(self.name)


@command("host")
class SameStudent(RosterCommand):
    """A guest is an earlier one on another device. From now on both have that one's name, and the work of both."""

    guest: GuestNumber
    earlier: GuestNumber

    def apply(self, room: AnyRoom) -> None:
        room.keep_other_boards(room.roster.add_device(self.guest, self.earlier))
        room.activities.stop_showing(self.guest)


@command("host")
class RemoveDevice(RosterCommand):
    """Undo `samestudent` for this guest, who has their own name and work again."""

    guest: GuestNumber

    def apply(self, room: AnyRoom) -> None:
        room.roster.remove_device(self.guest)


def _checked(name: str) -> str:
    if not (name := " ".join(one_line(name).split())):
        raise RefusedError(say("Type a name."))
    if len(name) > MAX_NAME_CHARACTERS:
        raise RefusedError(say("A name can have at most {most} characters.", most=MAX_NAME_CHARACTERS))
    return name
