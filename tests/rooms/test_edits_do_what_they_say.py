import pytest

from tests.rooms.test_history import BLOCK, selection
from tests.support.fake_room import PLANE, TORUS, FakeRoom
from tests.support.oracle import GLIDER, drawn, live, moved

GLIDER_CELLS = [list(cell) for cell in drawn(GLIDER)]


def room_with(cells, board=TORUS):
    room = FakeRoom(board)
    room.ask("clear")
    room.ask("paint", x="0", y="0", cells=[list(cell) for cell in cells], alive=True)
    return room


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("move", {"selection": selection(9, 9, 3, 3), "x": "12", "y": "9"}),
        ("move", {"selection": selection(0, 0, 2, 2), "x": "0", "y": "0", "turn": "left"}),
        ("move", {"selection": selection(0, 0, 2, 2), "x": "20", "y": "-20"}),
        ("advance", {"selection": selection(0, 0, 2, 2)}),
        ("fill", {"selection": selection(9, 9, 3, 3), "density": 0}),
        ("paint", {"x": "0", "y": "0", "cells": BLOCK, "alive": True}),
        ("rule", {"rule": "23/3"}),
        ("reshape", {"edges": "wrap", "size": [20, 20]}),
        ("describe", {"part": "author", "text": " "}),
    ],
)
def test_an_edit_that_changes_nothing_keeps_the_future_and_adds_no_step(kind, fields):
    room = room_with(BLOCK)
    room.ask("goto", generation="1")
    room.ask("back")
    assert "error" not in room.ask(kind, **fields)
    assert (room.last["timeline"], room.last["population"]) == (["0", "0", "1"], "4")
    room.ask("undo")
    assert room.last["population"] == "0"


@pytest.mark.parametrize("kind", ["clear", "reset"])
def test_clearing_or_resetting_twice_is_one_step(kind):
    room = FakeRoom(TORUS)
    room.ask("step")
    room.ask(kind)
    room.ask(kind)
    room.ask("undo")
    assert (room.last["generation"], room.last["can_undo"]) == ("1", False)


@pytest.mark.parametrize("board", [TORUS, PLANE])
def test_a_drawing_on_a_board_that_has_died_out_is_what_reset_returns_to(board):
    room = room_with([(1, 1)], board)
    room.ask("play")
    room.wait(1)
    room.ask("paint", x="5", y="5", cells=GLIDER_CELLS, alive=True)
    room.wait(1)
    assert room.last["playing"]
    room.ask("reset")
    assert (live(room.board), room.board.generation) == (drawn(GLIDER, (5, 5)), 0)


def test_a_guest_s_stroke_on_a_board_that_has_died_out_leaves_the_host_s_start():
    room = FakeRoom("[[0, 0, 0], [0, 1, 0], [0, 0, 0]]", guests=[1])
    room.ask("step")
    room.ask("paint", page=1, x="0", y="0", cells=BLOCK, alive=True)
    room.ask("reset")
    assert live(room.board) == {(1, 1)}


def test_a_selection_across_the_seam_is_moved_and_deleted_whole():
    room = room_with({(x % 20, y % 20) for x, y in drawn(GLIDER, (-1, -2))})
    room.ask("move", selection=selection(19, 18, 3, 3), x="5", y="5")
    assert live(room.board) == drawn(GLIDER, (5, 5))
    room.ask("undo")
    room.ask("fill", selection=selection(19, 18, 3, 3), density=0)
    assert live(room.board) == set()


def test_a_stamp_that_would_wrap_onto_itself_is_refused():
    reply = FakeRoom(TORUS).ask("paint", x="0", y="9", cells=[[0, 0], [20, 0]], alive=True)
    assert "larger than this board" in reply["error"]


@pytest.mark.parametrize(("edges", "size"), [("wrap", [30, 25]), ("dead", [20, 20]), ("infinite", None)])
def test_opening_the_seam_of_a_torus_keeps_a_block_on_it_whole(edges, size):
    room = room_with({(0, 0), (19, 0), (0, 19), (19, 19), *drawn("###", (8, 8))})
    room.ask("reshape", edges=edges, size=size)
    assert room.board.census() == {"block": 1, "blinker": 1}


@pytest.mark.parametrize("gap", [30, 5000, 2**50])
def test_shrinking_keeps_the_part_with_most_cells_and_not_the_empty_middle(gap):
    room = FakeRoom(PLANE)
    room.ask("paint", x=str(gap), y=str(gap // 3), cells=[[x, y] for x in range(8) for y in range(8)], alive=True)
    room.ask("reshape", edges="dead", size=[10, 10], cut=True)
    assert live(room.board) == moved({(x, y) for x in range(8) for y in range(8)}, 1, 1)


def test_a_go_to_that_cannot_be_done_changes_nothing_and_its_notice_goes_with_the_next_edit():
    room = FakeRoom(PLANE)
    room.ask("step")
    before = live(room.board)
    room.ask("goto", generation="10^100")
    room.wait(10)
    assert (room.last["generation"], room.last["timeline"], live(room.board)) == ("1", ["0", "0", "1"], before)
    assert "past the limit of the plane" in room.last["notice"]
    room.ask("paint", x="9", y="9", cells=BLOCK, alive=True)
    assert room.last["notice"] is None
