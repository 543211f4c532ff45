import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifeboard import limit_memory, loads
from lifeboard.board import Board
from lifeboard.life.memory import MB
from lifeboard.rooms.game import history
from lifeboard.rooms.game.initial_boards import InitialBoard
from tests.support.fake_room import PLANE, TORUS, FakeRoom
from tests.support.oracle import GLIDER, drawn, live, moved, oracle, soup

both = pytest.mark.parametrize("board", [TORUS, PLANE], ids=["grid", "plane"])
BLOCK = [[0, 0], [0, 1], [1, 0], [1, 1]]


def selection(x, y, width, height):
    return {"x": str(x), "y": str(y), "width": str(width), "height": str(height)}


def state(room):
    board = room.board
    return live(board), board.generation, board.rule, board.edges, board.size, board.name


def go_to(room, generation):
    reply = room.ask("goto", generation=str(generation))
    room.wait(60)
    return reply


@both
@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("paint", {"x": "9", "y": "9", "cells": BLOCK, "alive": True}),
        ("clear", {}),
        ("random", {"density": 0.5}),
        ("rule", {"rule": "Seeds"}),
        ("reshape", {"edges": "dead", "size": [2, 2], "cut": True}),
        ("fill", {"selection": selection(0, 0, 2, 9), "density": 0}),
        ("fill", {"selection": selection(5, 5, 9, 9), "density": 0.5}),
        ("move", {"selection": selection(0, 0, 9, 9), "x": "3", "y": "4", "turn": "left"}),
        ("reset", {}),
    ],
)
def test_undo_after_playing_returns_to_the_moment_before_the_change(board, kind, fields):
    room = FakeRoom(board)
    go_to(room, 3)
    before = state(room)
    room.ask(kind, **fields)
    after = state(room)
    room.ask("play")
    room.wait(1)
    room.ask("undo")
    assert (state(room), room.last["playing"], room.last["can_undo"]) == (before, False, False)
    room.ask("redo")
    assert state(room) == after != before
    assert room.last["can_redo"] is False


def test_opening_a_file_is_undone_with_its_name_and_view():
    room = FakeRoom("#N First\n" + TORUS)
    before, placement = state(room), room.last["placement"]
    room.runner.update(lambda live: live.open(lambda _: InitialBoard(loads("#N Second\n3o!"))))
    room.ask("undo")
    assert (state(room), room.last["placement"]) == (before, placement)


@both
@given(
    st.lists(
        st.tuples(st.sampled_from(["step", "back", "goto", "play", "paint", "undo", "redo"]), st.integers(0, 25)),
        max_size=25,
    )
)
def test_any_walk_through_time_agrees_with_a_model_that_keeps_every_edit(board, script):
    room = FakeRoom(board)
    shape = {"edges": room.board.edges, "size": room.board.size}
    edits, generation, undone, redone = {0: live(room.board)}, 0, [], []

    def cells():
        edited_at = max(at for at in edits if at <= generation)
        return oracle(edits[edited_at], generation - edited_at, **shape)

    for kind, number in script:
        if kind == "paint":
            drawn_cells = soup(number, 6, 6, (number % 9, 4)) | {(1, 1)}
            room.ask("paint", x="0", y="0", cells=list(map(list, drawn_cells)), alive=True)
            new_edits = {at: kept for at, kept in edits.items() if at < generation} | {
                generation: cells() | drawn_cells
            }
            if not drawn_cells <= cells():
                undone.append((edits, new_edits, generation))
                edits, redone = new_edits, []
        elif kind in ("undo", "redo"):
            source, other = (undone, redone) if kind == "undo" else (redone, undone)
            assert ("error" in room.ask(kind)) == (not source)
            if source:
                other.append(source.pop())
                edits, generation = other[-1][kind == "redo"], other[-1][2]
        elif kind == "play":
            room.ask("play")
            room.wait(number / 10 + 0.05)
            room.ask("pause")
            generation += number + 1
        else:
            room.ask(kind, **({"generation": str(number)} if kind == "goto" else {}))
            room.wait(1)
            generation = {"step": generation + 1, "back": max(generation - 1, 0), "goto": number}[kind]
        assert (room.board.generation, live(room.board)) == (generation, cells())


def test_an_edit_in_the_past_ends_the_old_future_and_its_chart():
    room = FakeRoom()
    go_to(room, 40)
    go_to(room, 10)
    assert room.last["timeline"] == ["0", "0", "40"]
    room.ask("paint", x="12", y="3", cells=BLOCK, alive=True)
    assert room.last["timeline"] == ["0", "0", "10"]
    assert room.game.history.timeline.samples == (*((n, 5) for n in range(10)), (10, 9))


@both
def test_after_a_million_generations_history_is_small_and_back_is_a_short_replay(board, monkeypatch):
    room = FakeRoom(board)
    room.ask("speed", speed=16_000)
    room.ask("play")
    room.ask("watch", view={"x": "0", "y": "0", "width": 1, "height": 1})
    room.wait(63)
    room.ask("pause")
    end, game = room.board.generation, room.game
    assert end > 1_000_000
    assert (game.history.size < MB, len(game.history.timeline.samples) <= 601) == (True, True)

    replayed, advance_slice = [], Board.advance_slice
    monkeypatch.setattr(Board, "advance_slice", lambda *call: replayed.append(advance_slice(*call)) or replayed[-1])
    room.ask("back")
    assert (room.board.generation, sum(replayed) < 5000) == (end - 1, True)
    go_to(room, 80 * 5000 + 1)
    shift = 0 if room.board.size else 100_000
    assert live(room.board) == moved(oracle(drawn(GLIDER)), shift, shift)


def test_old_edits_are_forgotten_many_at_once_and_every_undo_still_replays_truly(monkeypatch):
    monkeypatch.setattr(history, "MOST_EDITS", 32)
    room, truth, unedited, earliests = FakeRoom(TORUS), {}, {}, set()
    past = room.game.history
    for number in range(70):
        for _ in range(2):
            truth[room.board.generation] = live(room.board)
            room.ask("step")
        unedited[room.board.generation] = live(room.board)
        cell = next((x, number % 20) for x in range(20) if (x, number % 20) not in live(room.board))
        room.ask("paint", x="0", y="0", cells=[[x, y] for x, y in moved({(0, 0), (1, 0), (2, 0)}, *cell)], alive=True)
        earliests.add(past.timeline.earliest)
        assert len(past.timeline.edits) <= 32
    assert 1 < len(earliests) <= 11
    for generation in range(140, 0, -2):
        room.ask("undo")
        assert (room.board.generation, live(room.board)) == (generation, unedited[generation])
        for earlier in range(past.timeline.earliest, generation, 7):
            go_to(room, earlier)
            assert live(room.board) == truth[earlier] != set()


def test_past_the_budget_the_oldest_history_goes_but_never_the_start(request):
    request.addfinalizer(limit_memory)
    limit_memory(board_mb=8)
    room = FakeRoom("x = 1, y = 1, rule = B3/S23:T1000,1000\no!")
    room.ask("watch", view=None)
    room.ask("random", density=0.4)
    start = room.board.population
    for _ in range(30):
        room.ask("step")
        room.ask("paint", x="5", y="5", cells=BLOCK, alive=True)
    game = room.game
    earliest = game.history.timeline.earliest
    assert (game.history.size <= 8 * MB / history.BOARD_MEMORY_PER_HISTORY, 10 < earliest < 29) == (True, True)
    assert f"back only to generation {earliest}" in go_to(room, 5)["error"]
    assert "error" not in go_to(room, earliest)
    assert "error" not in room.ask("undo")
    room.ask("reset")
    assert (room.board.generation, room.board.population) == (0, start)


@both
@pytest.mark.parametrize(
    ("turn", "picture"),
    [
        ("none", "### / #.."),
        ("right", "## / .# / .#"),
        ("left", "#. / #. / ##"),
        ("flip_x", "### / ..#"),
        ("flip_y", "#.. / ###"),
    ],
)
def test_a_selection_moves_and_turns_and_leaves_the_rest(board, turn, picture):
    room = FakeRoom(board)
    room.board.paint(sorted(drawn("### / #..", (5, 6))))
    room.ask("move", selection=selection(5, 6, 3, 2), x="6", y="7", turn=turn)
    assert live(room.board) == drawn(GLIDER) | drawn(picture, (6, 7))


def test_a_selection_may_be_vast_and_one_on_a_torus_wraps():
    room = FakeRoom(PLANE)
    room.ask("paint", x=str(2**50), y="0", cells=BLOCK, alive=True)
    room.ask("move", selection=selection(2, -5, 2**51, 2**40), x="12", y="-5")
    assert live(room.board) == drawn(".# / .. / ##") | drawn("# / #", (12, 1)) | drawn("## / ##", (2**50 + 10, 0))
    room = FakeRoom(TORUS)
    room.ask("move", selection=selection(0, 0, 3, 3), x="19", y="0")
    assert live(room.board) == {((x - 1) % 20, y) for x, y in drawn(GLIDER)}


@pytest.mark.parametrize(("edges", "size"), [("infinite", None), ("wrap", (9, 9)), ("dead", (9, 9))])
def test_a_selection_is_advanced_alone_through_its_neighbours_and_over_the_edges(edges, size):
    room, block, box = FakeRoom(PLANE), drawn("## / ##", (5, 4)), (0, 0, 3, 3)
    room.ask("reshape", edges=edges, size=size)
    room.ask("clear")
    room.board.paint(sorted(drawn(GLIDER) | block))
    for step in range(1, 41):
        room.ask("advance", selection=selection(*box), again=step > 1)
        box = tuple(map(int, room.last["lifted"]))
        assert live(room.board) == block | oracle(drawn(GLIDER), step, edges=edges, size=size)
        assert max(box[2:]) <= 3
    assert room.last["generation"] == "0"


def test_a_stroke_sent_twice_is_drawn_once_and_a_refusal_is_repeated():
    room = FakeRoom("[[0, 0, 0]]")
    stroke = {"x": "0", "y": "0", "cells": [[0, 0]], "alive": True}
    room.ask("paint", **stroke, serial=["ann", 0])
    room.ask("clear")
    assert "error" not in room.ask("paint", **stroke, serial=["ann", 0])
    assert room.board.population == 0
    assert "replaced or resized" in room.ask("paint", **stroke, serial=["ann", 1], placement=7)["error"]
    room.ask("paint", **stroke, serial=["ann", 2])
    assert "error" in room.ask("paint", **stroke, serial=["ann", 1], placement=7)
    assert room.board.population == 1


@both
def test_turning_a_selection_on_and_on_leaves_its_neighbours_alone(board):
    room = FakeRoom(board)
    room.board.paint(sorted(drawn("#######", (4, 9)) | {(7, 6), (7, 7)}))
    before, places = live(room.board), [(4, 9, 7, 1), (7, 6, 1, 7)]
    for turn in range(4):
        x, y, *_ = places[1 - turn % 2]
        room.ask("move", selection=selection(*places[turn % 2]), x=str(x), y=str(y), turn="right", again=turn > 0)
    assert live(room.board) == before


def test_a_selection_crosses_a_torus_s_seam_and_comes_back_whole():
    room = FakeRoom(TORUS)
    room.ask("move", selection=selection(0, 0, 3, 3), x="-1", y="0")
    room.ask("move", selection=selection(-1, 0, 3, 3), x="5", y="0", again=True)
    assert live(room.board) == drawn(GLIDER, (5, 0))


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("paint", {"x": "15", "y": "3", "cells": BLOCK, "alive": False}),
        ("fill", {"selection": selection(15, 3, 2, 2), "density": 0}),
        ("rule", {"rule": "Life"}),
        ("reshape", {"edges": "wrap"}),
    ],
)
def test_an_edit_that_changes_nothing_keeps_the_future(kind, fields):
    room = FakeRoom()
    go_to(room, 30)
    go_to(room, 10)
    room.ask(kind, **fields)
    assert (room.last["timeline"], room.last["can_undo"]) == (["0", "0", "30"], False)


def test_undo_brings_back_a_timeline_s_shortcuts():
    room = FakeRoom()
    go_to(room, 5000)
    room.ask("clear")
    room.ask("undo")
    assert room.game.history.nearest(4999).generation > 4500
