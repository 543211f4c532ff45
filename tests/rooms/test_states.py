"""Every edit, and the history, keeps states."""

import pytest

from tests.support.fake_room import FakeRoom
from tests.support.states import SAND, states_of

SIGNAL = {(0, 0): 2, (1, 0): 1, (2, 0): 3, (3, 0): 3}
ALL = {"x": "0", "y": "0", "width": "4", "height": "1"}


@pytest.fixture(params=["", ":T20,20", ":K20*,20"])
def room(request):
    position = "#CXRLE Pos=-10,-10\n" * bool(request.param)
    return FakeRoom(f"{position}x = 4, y = 1, rule = WireWorld{request.param}\nBA2C!", guests=[1, 2])


def paint(room, cells, states, page="ann"):
    return room.ask("paint", page, x="0", y="0", cells=cells, alive=True, states=states)


def test_a_stroke_that_changes_only_a_state_is_a_step_of_undo_and_one_that_changes_nothing_is_not(room):
    paint(room, [[2, 0]], 3)
    assert not room.last["can_undo"]
    paint(room, [[2, 0], [3, 0]], [1, 2])
    assert states_of(room.board) == room.last["states"] == SIGNAL | {(2, 0): 1, (3, 0): 2}
    room.ask("undo")
    assert room.last["states"] == SIGNAL


@pytest.mark.parametrize(
    ("states", "cause"), [(4, "has no state 4"), ([1], "one for each"), ([1, 9], "has no state 9")]
)
def test_a_stroke_in_a_state_that_the_rule_lacks_is_refused_whole(room, states, cause):
    assert cause in paint(room, [[5, 5], [6, 5]], states)["error"]
    assert states_of(room.board) == SIGNAL


def test_a_selection_is_moved_flipped_and_advanced_with_its_states(room):
    room.ask("move", selection=ALL, x="0", y="0", turn="flip_x")
    assert states_of(room.board) == {(3 - x, y): state for (x, y), state in SIGNAL.items()}
    room.ask("move", selection=ALL, x="2", y="3", turn="left")
    assert states_of(room.board) == {(2, 3 + x): state for (x, _), state in SIGNAL.items()}
    room.ask("advance", selection={"x": "2", "y": "3", "width": "1", "height": "4"})
    assert room.board.states().tolist() == [3, 2, 1, 3]


def test_back_reset_and_new_edges_keep_states(room):
    for kind in "step", "step", "back":
        room.ask(kind)
    assert room.board.states().tolist() == [3, 2, 1, 3]
    for edges, size in ("sphere", [9, 9]), ("infinite", None), ("wrap", [8, 3]):
        room.ask("reshape", edges=edges, size=size)
        assert (room.board.edges, room.board.states().tolist()) == (edges, [3, 2, 1, 3])
    room.ask("reset")
    assert room.board.states().tolist() == [2, 1, 3, 3]


def test_taking_back_a_guest_s_strokes_restores_the_states_under_them(room):
    paint(room, [[0, 0], [1, 0], [9, 9]], 3, page=1)
    paint(room, [[1, 0]], 2, page=2)
    room.ask("takeback", guest=1)
    assert states_of(room.board) == SIGNAL | {(1, 0): 2}
    room.ask("takeback", guest=2)
    assert states_of(room.board) == SIGNAL


def test_a_rule_with_fewer_states_needs_consent_and_can_be_undone(room):
    reply = room.ask("rule", rule="Life")
    assert (reply["would_lose"], reply["error"]) == (True, "3 cells are in states that the new rule does not have.")
    assert (states_of(room.board), room.last["rule"]) == (SIGNAL, "WireWorld")
    room.ask("rule", rule="Life", merge=True)
    assert (room.last["cells"], room.last["about"]["states"]) == (set(SIGNAL), [])
    room.ask("undo")
    assert (room.last["states"], room.last["about"]["states"][2]["name"]) == (SIGNAL, "wire")


def test_a_table_can_be_named_once_it_has_been_added_and_after_another_rule():
    room = FakeRoom()
    assert "Sand.rule" in room.ask("rule", rule="Sand")["error"]
    assert "Line 4: A rule has from 2" in room.ask("addtable", text=SAND.replace(":3", ":0"))["error"]
    assert "built in" in room.ask("addtable", text=SAND.replace("Sand", "wireworld"))["error"]
    room.ask("addtable", text=SAND)
    for rule in "sand", "Life", "Sand":
        assert "error" not in room.ask("rule", rule=rule)
    assert room.last["rule"] == "Sand"


def test_random_fills_with_live_cells_or_with_every_state_of_a_table(room):
    room.ask("random", density=0.5)
    assert set(room.board.states().tolist()) == {1, 2, 3}
    room.ask("rule", rule="/2/9")
    room.ask("random", density=0.5)
    assert set(room.board.states().tolist()) == {1}


def test_two_teams_have_scores():
    room = FakeRoom("x = 0, y = 0, rule = Immigration\n2AB!")
    room.ask("step")
    assert (room.frames["ann"][0]["scores"], room.last["scores"], FakeRoom().last["scores"]) == (
        ["2", "1"],
        ["3", "0"],
        [],
    )


@pytest.mark.parametrize(
    ("turn", "states"),
    [("right", [1, 3, 6, 8]), ("left", [1, 5, 8, 6]), ("flip_x", [1, 2, 7, 9]), ("flip_y", [1, 4, 9, 7])],
)
def test_ants_turn_and_flip_with_a_selection(turn, states):
    room = FakeRoom("x = 4, y = 1, rule = Langtons-Ant\nABIG!")
    room.ask("move", selection=ALL, x="0", y="0", turn=turn)
    assert room.board.states().tolist() == (states[::-1] if turn in ("left", "flip_x") else states)
