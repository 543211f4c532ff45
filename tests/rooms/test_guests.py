"""Guests on the shared board: their strokes, and their part of the frames."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifeboard import loads
from lifeboard.rooms.frames.views import GUEST_PIXELS
from tests.support.fake_room import PLANE, TORUS, FakeRoom
from tests.support.oracle import GLIDER, drawn, live, moved, oracle

cells = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 2)), min_size=1, max_size=6)
strokes = st.tuples(st.sampled_from(["ann", 1, 2]), cells, st.booleans())
undoings = st.tuples(st.sampled_from([1, 2]), st.booleans())


def paint(room, page, places, alive=True, **more):
    return room.ask("paint", page, x="0", y="0", cells=[list(place) for place in places], alive=alive, **more)


@given(st.sampled_from([TORUS, PLANE]), st.lists(strokes | undoings, max_size=14))
def test_taking_strokes_back_leaves_the_board_as_if_they_were_never_made(start, steps):
    room, made = FakeRoom(start, guests=(1, 2)), []
    for step in steps:
        if len(step) == 3:
            before = live(room.board)
            paint(room, *step)
            made += [step] * (live(room.board) != before)
            continue
        guest, last = step
        places = [at for at, stroke in enumerate(made) if stroke[0] == guest]
        assert ("error" in room.ask("takeback", guest=guest, last=last)) == (not places)
        made = [stroke for at, stroke in enumerate(made) if at not in (places[-1:] if last else places)]
    expected = drawn(GLIDER)
    for _, places, alive in made:
        expected = expected | set(places) if alive else expected - set(places)
    assert live(room.board) == expected
    assert set(room.last["authors"]) - {0} == {stroke[0] for stroke in made} - {"ann"}


def test_a_stroke_of_an_earlier_generation_stays_and_the_class_is_not_rewound():
    room = FakeRoom(guests=(1,))
    paint(room, 1, [(9, 9), (9, 10), (9, 11)])
    expected = oracle(live(room.board), 1)
    room.ask("step")
    assert (room.last["authors"], "no strokes" in room.ask("takeback", 1, guest=1)["error"]) == ([], True)
    paint(room, 1, [(15, 15)])
    room.ask("takeback", 1, guest=1)
    assert (room.board.generation, live(room.board)) == (1, expected)
    room.ask("undo")
    assert (live(room.board), room.last["authors"]) == (expected | {(15, 15)}, [1])


@pytest.mark.parametrize("command", [{"kind": "clear"}, {"kind": "reset"}, {"kind": "random", "density": 0.5}])
def test_strokes_from_before_the_host_changed_everything_cannot_be_taken_back(command):
    room = FakeRoom(guests=(1,))
    paint(room, 1, [(1, 0)], alive=False)
    room.ask("step")
    room.ask("back")
    room.ask(**command)
    assert "error" in room.ask("takeback", 1, guest=1)


def test_a_guest_cannot_stop_a_seek_draw_vastly_or_use_up_the_host_s_serials():
    room = FakeRoom(PLANE, guests=(1,))
    assert "too large" in paint(room, 1, [(0, 0), (10**9, 0)])["error"]
    assert "too far" in paint(room, 1, [(10**6, 0)])["error"]
    paint(room, 1, [(9, 9)], serial=["page", 99])
    paint(room, "ann", [(9, 20)], serial=["page", 0])
    assert room.board.population == 7
    room.ask("reshape", edges="wrap", size=[999, 999])
    room.ask("goto", generation="10^9")
    assert ("on its way" in paint(room, 1, [(0, 0)])["error"], bool(room.game.seek)) == (True, True)


@pytest.mark.parametrize(("guests", "rate"), [(30, 60), (200, 31), (500, 31)])
def test_a_large_class_skips_frames_but_its_host_does_not_and_all_end_on_the_last(guests, rate):
    room = FakeRoom(guests=range(1, guests + 1))
    room.ask("speed", speed=60)
    room.ask("play")
    room.wait(1)
    room.ask("pause")
    room.wait(0.2)
    assert room.generations() == list(range(room.board.generation + 1))
    for guest in range(1, guests + 1):
        assert rate <= len(room.generations(guest)) <= rate + 4
        assert room.frames[guest][-1]["revision"] == room.last["revision"]


def test_on_a_slow_computer_the_guests_skip_more_and_the_host_keeps_the_pace():
    room = FakeRoom(guests=range(1, 151))
    room.ask("speed", speed=60)
    room.ask("play")
    room.wait(3, frame_takes=1 / 3500)
    assert room.generations() == list(range(room.board.generation + 1))
    assert room.board.generation >= 2.75 * 60
    assert all(3 * 18 <= len(room.generations(guest)) <= 3 * 24 for guest in range(1, 151))


def test_a_guest_who_asks_for_costly_frames_gets_fewer_and_coarser_and_the_others_lose_none():
    room = FakeRoom(loads("x = 1, y = 1, rule = B3/S23:T2000,2000\no!"), guests=(1, 2))
    for page in "ann", 1:
        room.ask("watch", page, view={"x": "0", "y": "0", "width": 90, "height": 60})
    room.ask("watch", 2, view={"x": "0", "y": "0", "width": 4096, "height": 4096})
    room.ask("random", density=0.01)
    room.ask("speed", speed=60)
    room.ask("play")
    room.wait(0.5)
    assert len(room.generations(1)) >= 30 > 1.5 * len(room.generations(2))
    assert room.frames[2][-1]["pixels"].size <= GUEST_PIXELS


def test_a_large_soup_plays_smoothly_in_a_coarser_view_and_is_whole_again_when_paused():
    room = FakeRoom(loads("x = 1, y = 1, rule = B3/S23:T960,540\no!"), guests=range(1, 31))
    room.ask("random", density=0.35)
    for page in "ann", *range(1, 30):
        room.ask("watch", page, view={"x": "0", "y": "0", "width": 960, "height": 540})
    room.ask("watch", 30, view={"x": "0", "y": "0", "width": 90, "height": 60})
    room.ask("speed", speed=30)
    room.ask("play")
    room.wait(1)
    before = len(room.frames[1])
    room.wait(0.5)

    def scales():
        return [room.frames[page][-1]["view"]["log2_scale"] for page in ("ann", 1, 30)]

    assert (scales(), len(room.frames[1]) - before >= 10) == ([0, 2, 0], True)
    room.ask("watch", 1, view={"x": "0", "y": "0", "width": 400, "height": 200})
    room.wait(0.2)
    assert scales() == [0, 0, 0]
    room.ask("pause")
    room.wait(0.3)
    assert room.frames[2][-1]["view"] == room.last["view"]


def test_a_guest_can_draw_only_as_much_as_can_be_taken_back():
    room, block = (
        FakeRoom("x = 1, y = 1, rule = B3/S23:P999,999\n!", guests=(1, 2)),
        list(product(range(100), range(90))),
    )
    paint(room, 2, [(998, 998)])
    refusals = [paint(room, 1, moved(block, 0, 90 * row)).get("error") for row in range(3)]
    assert refusals == [None, None, "That is all that can be drawn in one generation."]
    room.ask("fill", selection={"x": "0", "y": "0", "width": "2", "height": "1"}, density=1)
    for guest in 1, 2:
        room.ask("takeback", guest=guest)
    assert live(room.board) == {(0, 0), (1, 0)}


def test_a_class_cannot_use_up_the_host_s_undo_or_erase_later_edits():
    room = FakeRoom(guests=(1,))
    room.ask("clear")
    for place in product(range(15), repeat=2):
        paint(room, 1, [place])
    while room.last["can_undo"]:
        room.ask("undo")
    assert live(room.board) == drawn(GLIDER)
    room.ask("step")
    paint(room, "ann", [(9, 9)])
    room.ask("back")
    assert "gone back in time" in paint(room, 1, [(5, 5)])["error"]
