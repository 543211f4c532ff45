"""Commands by which a host runs the class. `Roster` and `Activity` describe the switches that they set."""

from lifeboard.errors import RefusedError
from lifeboard.message import say
from lifeboard.rooms.commands.base import AnyRoom, RosterCommand, command
from lifeboard.rooms.people.roster import TEAMS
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

    def apply(self, room: AnyRoom) -> None:
        roster, activities = room.roster, room.activities
        if starts_own_boards := self.own_boards and not activities.of_class.is_apart:
            room.copy_shared_board()
        if self.guests_draw is not None:
            roster.guests_draw, roster.pen = self.guests_draw, None
        for switch in "closed", "asks_names", "hides_names":
            if (value := getattr(self, switch)) is not None:
                setattr(roster, switch, value)
        was_paused = activities.of_class.is_paused
        if self.own_boards is not None:
            activities.regroup(self.own_boards)
        activities.pause(was_paused if self.held is None else self.held)
        if starts_own_boards:
            room.renew_own_boards()
        if activities.of_class.is_paused and not was_paused:
            room.pause_guests_boards()


@command("host")
class HandOut(RosterCommand):
    """Put everyone on a fresh copy of the shared board."""

    def apply(self, room: AnyRoom) -> None:
        if room.activities.class_run:
            raise RefusedError(say("That has to wait until this lesson has ended."))
        room.copy_shared_board()
        room.roster.handouts += 1
        room.activities.regroup(is_apart=True)
        for student in room.roster.students():
            room.activities.end_those_of(student)
        room.renew_own_boards()


@command("host")
class Pen(RosterCommand):
    """Let one guest draw alone, or with None, no one."""

    guest: GuestNumber | None

    def apply(self, room: AnyRoom) -> None:
        room.roster.pen = room.roster.checked(self.guest)
        room.roster.guests_draw &= self.guest is None


@command("host")
class Show(RosterCommand):
    """Show the hosts one guest's own board, or with None, the shared board."""

    guest: GuestNumber | None

    def apply(self, room: AnyRoom) -> None:
        room.activities.show(room.roster.checked(self.guest))


@command("host")
class SwapTeam(RosterCommand):
    guest: GuestNumber

    def apply(self, room: AnyRoom) -> None:
        guest = room.roster.guests[room.roster.member_numbered(self.guest)]
        guest.team = next(team for team in TEAMS if team != guest.team)
        for one in room.roster.guests.values():  # Otherwise someone else would be moved to make up for it.
            one.keeps_team = bool(one.team)


@command("host")
class DealTeams(RosterCommand):
    """Even out the teams among those who are here, moving as few as possible."""

    def apply(self, room: AnyRoom) -> None:
        for guest in room.roster.guests.values():
            guest.keeps_team = False


@command("host")
class Appoint(RosterCommand):
    guest: GuestNumber
    standing: Standing

    def apply(self, room: AnyRoom) -> None:
        guest = room.roster.guests[member := room.roster.member_numbered(self.guest)]
        if (guest.standing == "host") != (self.standing == "host"):
            room.activities.end_those_of(member)
        guest.standing = self.standing
        room.roster.take_pen_from(self.guest)
        room.activities.stop_showing(self.guest)
