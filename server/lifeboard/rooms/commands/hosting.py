"""Commands by which a host runs the class. `Roster` describes the switches that they set."""

from lifeboard.learn.challenges import challenge_named
from lifeboard.rooms.commands.base import Room, RosterCommand, command
from lifeboard.rooms.commands.playback import Pause
from lifeboard.rooms.protocol.fields import GuestNumber, ShortText, Standing


@command("host")
class Arrange(RosterCommand):
    """Change those of the room's switches that are given."""

    guests_draw: bool | None = None
    closed: bool | None = None
    own_boards: bool | None = None
    held: bool | None = None

    def apply(self, room: Room) -> None:
        roster = room.roster
        if starts_own_boards := self.own_boards and not roster.own_boards:
            room.copy_shared_board()
        if self.guests_draw is not None:
            roster.guests_draw, roster.pen = self.guests_draw, None
        if self.closed is not None:
            roster.closed = self.closed
        if self.own_boards is not None:
            roster.own_boards, roster.shown = self.own_boards, None
        was_held, roster.held = roster.held, roster.own_boards and (roster.held if self.held is None else self.held)
        if starts_own_boards:
            room.renew_own_boards()
        if roster.held and not was_held:
            room.queue_on_own_boards(Pause())


@command("host")
class HandOut(RosterCommand):
    """Put everyone on a fresh copy of the shared board."""

    def apply(self, room: Room) -> None:
        _hand_out(room, challenge=None)


@command("host")
class SetChallenge(RosterCommand, tag="challenge"):
    """Put everyone on a board of their own for a challenge. None ends it."""

    challenge: ShortText | None

    def apply(self, room: Room) -> None:
        if self.challenge is None:
            room.copy_shared_board()
            room.roster.challenge, room.roster.solved = None, set()
            room.renew_own_boards()
        elif self.challenge == room.roster.challenge:  # Setting it again must wipe no one's try.
            Arrange(own_boards=True, held=False).apply(room)
        else:
            challenge_named(self.challenge)
            _hand_out(room, self.challenge)


@command("host")
class Pen(RosterCommand):
    """Let one guest draw alone, or with None, no one."""

    guest: GuestNumber | None

    def apply(self, room: Room) -> None:
        room.roster.pen = room.roster.checked(self.guest)
        room.roster.guests_draw &= self.guest is None


@command("host")
class Show(RosterCommand):
    """Show the hosts one guest's own board, or with None, the shared board."""

    guest: GuestNumber | None

    def apply(self, room: Room) -> None:
        room.roster.shown = room.roster.checked(self.guest)


@command("host")
class Appoint(RosterCommand):
    guest: GuestNumber
    standing: Standing

    def apply(self, room: Room) -> None:
        roster = room.roster
        roster.guests[roster.member_numbered(self.guest)].standing = self.standing
        roster.deselect(self.guest)


def _hand_out(room: Room, challenge: str | None) -> None:
    room.copy_shared_board()
    roster = room.roster
    roster.handouts += 1
    roster.own_boards, roster.held, roster.shown, roster.challenge, roster.solved = True, False, None, challenge, set()
    room.renew_own_boards()
