import typing

import msgspec
import pytest

from lifeboard import PatternError
from lifeboard.errors import NotAllowedError
from lifeboard.rooms.classroom import roster as room
from lifeboard.rooms.classroom.roster import Roster
from lifeboard.rooms.commands import base as commands
from lifeboard.rooms.commands.base import Appoint, Arrange, HandOut, Pen, Show, TakeBack, Undo


def room_of(*members, **settings):
    made = Roster(**settings)
    for member in members:
        made.admit(member, (), ())
    return made


def allowed(made, member):
    """The names of the commands that this member may send."""
    seat, names = made.seat(member, "owner"), set()
    for kind in typing.get_args(commands.Command):
        try:
            seat.permitted(kind(*[None] * sum(field.required for field in msgspec.structs.fields(kind))))
            names.add(kind.__name__)
        except NotAllowedError:
            pass
    return names


WATCHING = {"Watch", "Answer"}
RUNNING = WATCHING | {"Play", "Pause", "Step", "Back", "GoTo", "Speed", "Reset"}
EDITING = {"Paint", "Undo", "Redo", "Clear", "Random", "Fill", "Move", "SetRule", "Reshape", "TakeBack"}
EDITING |= {"Tour", "Predict", "Reveal", "Dismiss"}
HOSTING = {"Arrange", "HandOut", "SetChallenge", "Pen", "Show", "Appoint", "Lead"}


@pytest.mark.parametrize(
    ("member", "settings", "expected"),
    [
        ("owner", {}, RUNNING | EDITING | HOSTING),
        ("owner", {"shown": 1}, RUNNING | HOSTING),
        ("ann", {}, WATCHING),
        ("ann", {"guests_draw": True}, WATCHING | {"Paint", "Undo"}),
        ("ann", {"pen": 1}, WATCHING | {"Paint", "Undo"}),
        ("ann", {"pen": 2}, WATCHING),
        ("ann", {"own_boards": True}, RUNNING | EDITING),
        ("ann", {"own_boards": True, "held": True, "guests_draw": True}, WATCHING),
    ],
)
def test_what_each_seat_may_do(member, settings, expected):
    assert allowed(room_of("ann", "bob", **settings), member) == expected


def test_a_guest_s_undo_means_their_own_last_stroke_except_on_their_own_board():
    made = room_of("ann", "bob", guests_draw=True)
    assert made.seat("bob", "owner").permitted(Undo(id=7)) == TakeBack(2, last=True, id=7)
    made.apply(Arrange(own_boards=True))
    assert made.seat("bob", "owner").permitted(Undo(id=7)) == Undo(id=7)


def test_only_hosts_ever_face_someone_else_s_board():
    made = room_of("ann", "bob", "tablet")
    made.apply(Appoint(3, "host"))
    for arrangement, desks in (Arrange(), [None, None]), (HandOut(), ["ann", "bob"]):
        made.apply(arrangement)
        made.apply(Show(1))
        assert [made.seat(member, "owner").desk for member in ("owner", "tablet", "ann", "bob")] == ["ann"] * 2 + desks
    made.apply(Appoint(1, "removed"))
    assert (made.seat("owner", "owner").desk, made.seat("ann", "owner"), made.seat("eve", "owner")) == (None,) * 3


def test_the_pen_and_drawing_for_all_replace_each_other():
    made = room_of("ann", guests_draw=True)
    made.apply(Pen(1))
    assert (made.guests_draw, made.pen) == (False, 1)
    made.apply(Arrange(guests_draw=False))
    assert made.pen is None
    with pytest.raises(PatternError, match="no such guest"):
        made.apply(Pen(2))


def test_a_closed_room_takes_back_its_own_but_not_the_removed():
    made = room_of("ann", "bob")
    made.apply(Arrange(closed=True))
    made.apply(Appoint(2, "removed"))
    made.admit("ann", (), ())
    for member, cause in ("bob", "removed you"), ("eve", "closed to newcomers"):
        with pytest.raises(NotAllowedError, match=cause):
            made.admit(member, (), ())


def test_names_differ_and_a_full_list_forgets_only_someone_absent_with_no_work():
    made = room_of(*map(str, range(room.MAX_GUESTS_REMEMBERED)))
    names = [guest.name for guest in made.guests.values()]
    assert (len(set(names)), len({name.split()[1] for name in names[:40]})) == (len(names), 40)
    made.apply(Appoint(1, "removed"))
    made.admit("new", present={"1"}, with_boards={"2"})
    assert list(made.guests)[:4] == ["0", "1", "2", "4"]
    with pytest.raises(NotAllowedError, match="limit of 1,000"):
        made.admit("newer", (), set(made.guests))
    with pytest.raises(NotAllowedError, match="limit of 250"):
        made.admit("999", set(map(str, range(room.MAX_GUESTS_PRESENT))), ())
