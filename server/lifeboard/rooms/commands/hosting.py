"""Commands by which a host runs the class. `Roster` describes the switches that they set."""

from lifeboard.errors import PatternError
from lifeboard.rooms.people.roster import TEAMS
from lifeboard.rooms.commands.base import Room, RosterCommand, command
from lifeboard.rooms.commands.playback import Pause
from lifeboard.rooms.protocol.fields import GuestNumber, Standing


@command("host")
class Arrange(RosterCommand):
    """Change those of the room's switches that are given."""

    guests_draw: bool | None = None
    closed: bool | None = None
    own_boards: bool | None = None
    held: bool | None = None
    asks_names: bool | None = None
    hides_names: bool | None = None

    def apply(self, room: Room) -> None:
        roster = room.roster
        if starts_own_boards := self.own_boards and not roster.own_boards:
            room.copy_shared_board()
        if self.guests_draw is not None:
            roster.guests_draw, roster.pen = self.guests_draw, None
        for switch in "closed", "asks_names", "hides_names":
            if (value := getattr(self, switch)) is not None:
                setattr(roster, switch, value)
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
        if room.runs.newest():
            raise PatternError("That has to wait until this lesson has ended.")
        room.copy_shared_board()
        roster = room.roster
        roster.handouts += 1
        roster.own_boards, roster.held, roster.shown = True, False, None
        for run in [run for run in room.runs.runs if run.state.solo not in roster.trying]:
            room.runs.end(run)
        room.renew_own_boards()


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
class SwapTeam(RosterCommand):
    guest: GuestNumber

    def apply(self, room: Room) -> None:
        guest = room.roster.guests[room.roster.member_numbered(self.guest)]
        guest.team = next(team for team in TEAMS if team != guest.team)
        for one in room.roster.guests.values():  # Otherwise someone else would be moved to make up for it.
            one.keeps_team = bool(one.team)


@command("host")
class DealTeams(RosterCommand):
    """Even out the teams among those who are here, moving as few as possible."""

    def apply(self, room: Room) -> None:
        for guest in room.roster.guests.values():
            guest.keeps_team = False


@command("host")
class Appoint(RosterCommand):
    guest: GuestNumber
    standing: Standing

    def apply(self, room: Room) -> None:
        roster = room.roster
        roster.guests[member := roster.member_numbered(self.guest)].standing = self.standing
        roster.trying.discard(member)
        roster.deselect(self.guest)
