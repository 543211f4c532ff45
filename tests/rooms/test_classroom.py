import pytest

from lifeboard.errors import NotAllowedError
from lifeboard.rooms.commands.base import COMMANDS
from lifeboard.rooms.people import roster
from lifeboard.rooms.people.roster import Roster
from tests.support.fake_classroom import OWNER, FakeClassroom
from tests.support.oracle import live

DOT = {"x": "0", "y": "0", "cells": [[0, 0]], "alive": True}


def roster_of(*members):
    made = Roster()
    for member in members:
        made.admit(member, (), ())
    return made


def allowed(seat):
    """The names of the commands that may be sent from this seat."""
    return {kind.__name__ for kind in COMMANDS if kind.right is None or kind.right in seat.rights}


WATCHING = {"Watch", "SwapDrafts", "GoToStep", "EndLesson", "Introduce"}
RUNNING = WATCHING | {"Play", "Pause", "StepForward", "Back", "GoTo", "PlayUntil", "Speed", "Reset"}
EDITING = {"Paint", "Undo", "Redo", "Clear", "Random", "Fill", "Move", "Advance", "SetRule", "Reshape", "TakeBack"}
EDITING |= {"FitScreen", "Annotate", "Describe", "AddTable"}
HOSTING = {"Arrange", "HandOut", "Pen", "Show", "Appoint", "Lead"}
HOSTING |= {"Reveal", "SetPace", "Rename", "SameStudent", "RemoveDevice", "SwapTeam", "DealTeams"}


@pytest.mark.parametrize(
    ("member", "settings", "expected"),
    [
        ("owner", {}, RUNNING | EDITING | HOSTING),
        ("owner", {"own_boards": True, "show": 1}, RUNNING | HOSTING),
        ("ann", {}, WATCHING),
        ("ann", {"guests_draw": True}, WATCHING | {"Paint", "Undo"}),
        ("ann", {"pen": 1}, WATCHING | {"Paint", "Undo"}),
        ("ann", {"pen": 2}, WATCHING),
        ("ann", {"own_boards": True}, RUNNING | EDITING),
        ("ann", {"own_boards": True, "held": True, "guests_draw": True}, WATCHING),
    ],
)
def test_what_each_seat_may_do(member, settings, expected):
    chosen = {kind: settings[kind] for kind in ("pen", "show") if kind in settings}
    room = FakeClassroom(**{name: value for name, value in settings.items() if name not in chosen})
    for kind, guest in chosen.items():
        room.ask(OWNER, kind, guest=guest)
    assert allowed(room.page_of[member].seat) == expected


def test_a_command_without_its_right_is_refused_and_changes_nothing():
    room = FakeClassroom()
    assert [room.ask("ann", "clear"), room.ask("ann", "arrange", closed=True)] == ["Only the host can do that."] * 2
    assert (room.shared.revision, room.roster.closed) == (1, False)


def test_a_guest_s_undo_means_their_own_last_stroke_except_on_their_own_board():
    room = FakeClassroom(guests_draw=True)
    start = live(room.shared.live.game.board)
    room.ask("bob", "paint", **DOT)
    room.ask("ann", "paint", **DOT | {"x": "1"})
    room.ask("bob", "undo")
    assert live(room.shared.live.game.board) == start | {(1, 0)}
    room.ask(OWNER, "arrange", own_boards=True)
    room.ask("bob", "clear")
    room.ask("bob", "undo")
    assert live(room.page_of["bob"].runner.live.game.board) == start | {(1, 0)}


def test_only_hosts_ever_see_someone_else_s_board():
    room = FakeClassroom(guests=("ann", "bob", "tablet"))
    room.ask(OWNER, "appoint", guest=3, standing="host")
    for kind, owners in ("arrange", [None, None]), ("handout", ["ann", "bob"]):
        room.ask(OWNER, kind)
        room.ask(OWNER, "show", guest=1)
        assert [room.page_of[member].seat.board_owner for member in (OWNER, "tablet", "ann", "bob")] == [
            "ann"
        ] * 2 + owners
    room.ask(OWNER, "appoint", guest=1, standing="removed")
    assert (room.page_of[OWNER].seat.board_owner, room.seat_of("ann")) == (None, None)


def test_the_pen_and_drawing_for_all_replace_each_other():
    room = FakeClassroom(guests=("ann",), guests_draw=True)
    room.ask(OWNER, "pen", guest=1)
    assert (room.roster.guests_draw, room.roster.pen) == (False, 1)
    room.ask(OWNER, "arrange", guests_draw=False)
    assert room.roster.pen is None
    assert "no such guest" in room.ask(OWNER, "pen", guest=2)


def test_holding_pauses_own_boards_and_ends_with_them():
    room = FakeClassroom(own_boards=True)
    room.ask("ann", "play")
    room.ask(OWNER, "arrange", held=True)
    assert (room.page_of["ann"].runner.live.game.pace, room.ask("ann", "play")) == (
        None,
        "The host has paused everyone.",
    )
    room.ask(OWNER, "arrange", own_boards=False)
    assert not room.activities.of_class.is_paused


def test_a_closed_room_takes_back_its_own_but_not_the_removed():
    room = FakeClassroom()
    room.ask(OWNER, "arrange", closed=True)
    room.ask(OWNER, "appoint", guest=2, standing="removed")
    made = room.roster
    made.admit("ann", (), ())
    for member, cause in ("bob", "removed you"), ("eve", "closed to newcomers"):
        with pytest.raises(NotAllowedError, match=cause):
            made.admit(member, (), ())


def test_names_differ_and_a_full_list_forgets_only_someone_absent_with_no_work():
    made = roster_of(*map(str, range(roster.MAX_GUESTS_REMEMBERED)))
    names = [guest.name for guest in made.guests.values()]
    assert (len(set(names)), len({name.split()[1] for name in names[:40]})) == (len(names), 40)
    made.guests["0"].standing = "removed"
    made.admit("new", present={"1"}, with_boards={"2"})
    assert list(made.guests)[:4] == ["0", "1", "2", "4"]
    with pytest.raises(NotAllowedError, match="limit of 1,500"):
        made.admit("newer", (), set(made.guests))
    with pytest.raises(NotAllowedError, match="limit of 500"):
        made.admit("1499", set(map(str, range(roster.MAX_GUESTS_PRESENT))), ())
