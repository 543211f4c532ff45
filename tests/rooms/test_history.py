import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifeboard import limit_memory, loads
from lifeboard.board import Board
from lifeboard.life.memory import MB
from lifeboard.rooms.game import history
from lifeboard.rooms.game.game import Opening
from tests.support.fake_room import PLANE, TORUS, Table
from tests.support.oracle import GLIDER, drawn, live, moved, oracle, soup

both = pytest.mark.parametrize("board", [TORUS, PLANE], ids=["grid", "plane"])
BLOCK = [[0, 0], [0, 1], [1, 0], [1, 1]]


def selection(x, y, width, height):
    return {"x": str(x), "y": str(y), "width": str(width), "height": str(height)}


def state(table):
    board = table.board
    return live(board), board.generation, board.rule, board.edges, board.size, board.name


def go_to(table, generation):
    reply = table.ask("goto", generation=str(generation))
    table.wait(60)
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
    table = Table(board)
    go_to(table, 3)
    before = state(table)
    table.ask(kind, **fields)
    after = state(table)
    table.ask("play")
    table.wait(1)
    table.ask("undo")
    assert (state(table), table.last["playing"], table.last["can_undo"]) == (before, False, False)
    table.ask("redo")
    assert state(table) == after != before
    assert table.last["can_redo"] is False


def test_opening_a_file_is_undone_with_its_name_and_view():
    table = Table("#N First\n" + TORUS)
    before, placement = state(table), table.last["placement"]
    table.showing.game.open(Opening(loads("#N Second\n3o!")))
    table.ask("undo")
    assert (state(table), table.last["placement"]) == (before, placement)


@both
@given(
    st.lists(
        st.tuples(st.sampled_from(["step", "back", "goto", "play", "paint", "undo", "redo"]), st.integers(0, 25)),
        max_size=25,
    )
)
def test_any_walk_through_time_agrees_with_a_model_that_keeps_every_edit(board, script):
    table = Table(board)
    shape = {"edges": table.board.edges, "size": table.board.size}
    edits, generation, undone, redone = {0: live(table.board)}, 0, [], []

    def cells():
        edited_at = max(at for at in edits if at <= generation)
        return oracle(edits[edited_at], generation - edited_at, **shape)

    for kind, number in script:
        if kind == "paint":
            drawn_cells = soup(number, 6, 6, (number % 9, 4)) | {(1, 1)}
            table.ask("paint", x="0", y="0", cells=list(map(list, drawn_cells)), alive=True)
            new_edits = {at: kept for at, kept in edits.items() if at < generation} | {
                generation: cells() | drawn_cells
            }
            if not drawn_cells <= cells():
                undone.append((edits, new_edits, generation))
                edits, redone = new_edits, []
        elif kind in ("undo", "redo"):
            source, other = (undone, redone) if kind == "undo" else (redone, undone)
            assert ("error" in table.ask(kind)) == (not source)
            if source:
                other.append(source.pop())
                edits, generation = other[-1][kind == "redo"], other[-1][2]
        elif kind == "play":
            table.ask("play")
            table.wait(number / 10 + 0.05)
            table.ask("pause")
            generation += number + 1
        else:
            table.ask(kind, **({"generation": str(number)} if kind == "goto" else {}))
            table.wait(1)
            generation = {"step": generation + 1, "back": max(generation - 1, 0), "goto": number}[kind]
        assert (table.board.generation, live(table.board)) == (generation, cells())


def test_an_edit_in_the_past_ends_the_old_future_and_its_chart():
    table = Table()
    go_to(table, 40)
    go_to(table, 10)
    assert table.last["timeline"] == ["0", "0", "40"]
    table.ask("paint", x="12", y="3", cells=BLOCK, alive=True)
    assert table.last["timeline"] == ["0", "0", "10"]
    assert table.showing.game.history.timeline.samples == (*((n, 5) for n in range(10)), (10, 9))


@both
def test_after_a_million_generations_history_is_small_and_back_is_a_short_replay(board, monkeypatch):
    table = Table(board)
    table.ask("speed", speed=16_000)
    table.ask("play")
    table.ask("watch", view={"x": "0", "y": "0", "width": 1, "height": 1})
    table.wait(63)
    table.ask("pause")
    end, game = table.board.generation, table.showing.game
    assert end > 1_000_000
    assert (game.history.size < MB, len(game.history.timeline.samples) <= 601) == (True, True)

    replayed, advance_slice = [], Board.advance_slice
    monkeypatch.setattr(Board, "advance_slice", lambda *call: replayed.append(advance_slice(*call)) or replayed[-1])
    table.ask("back")
    assert (table.board.generation, sum(replayed) < 5000) == (end - 1, True)
    go_to(table, 80 * 5000 + 1)
    shift = 0 if table.board.size else 100_000
    assert live(table.board) == moved(oracle(drawn(GLIDER)), shift, shift)


def test_old_edits_are_forgotten_many_at_once_and_every_undo_still_replays_truly(monkeypatch):
    monkeypatch.setattr(history, "MOST_EDITS", 32)
    table, truth, unedited, earliests = Table(TORUS), {}, {}, set()
    past = table.showing.game.history
    for number in range(70):
        for _ in range(2):
            truth[table.board.generation] = live(table.board)
            table.ask("step")
        unedited[table.board.generation] = live(table.board)
        cell = next((x, number % 20) for x in range(20) if (x, number % 20) not in live(table.board))
        table.ask("paint", x="0", y="0", cells=[[x, y] for x, y in moved({(0, 0), (1, 0), (2, 0)}, *cell)], alive=True)
        earliests.add(past.timeline.earliest)
        assert len(past.timeline.edits) <= 32
    assert 1 < len(earliests) <= 11
    for generation in range(140, 0, -2):
        table.ask("undo")
        assert (table.board.generation, live(table.board)) == (generation, unedited[generation])
        for earlier in range(past.timeline.earliest, generation, 7):
            go_to(table, earlier)
            assert live(table.board) == truth[earlier] != set()


def test_past_the_budget_the_oldest_history_goes_but_never_the_start(request):
    request.addfinalizer(limit_memory)
    limit_memory(board_mb=8)
    table = Table("x = 1, y = 1, rule = B3/S23:T1000,1000\no!")
    table.ask("watch", view=None)
    table.ask("random", density=0.4)
    start = table.board.population
    for _ in range(30):
        table.ask("step")
        table.ask("paint", x="5", y="5", cells=BLOCK, alive=True)
    game = table.showing.game
    earliest = game.history.timeline.earliest
    assert (game.history.size <= 8 * MB / history.SHARE_OF_BOARD_MEMORY, 10 < earliest < 29) == (True, True)
    assert f"back only to generation {earliest}" in go_to(table, 5)["error"]
    assert "error" not in go_to(table, earliest)
    assert "error" not in table.ask("undo")
    table.ask("reset")
    assert (table.board.generation, table.board.population) == (0, start)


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
    table = Table(board)
    table.board.paint(sorted(drawn("### / #..", (5, 6))))
    table.ask("move", selection=selection(5, 6, 3, 2), x="6", y="7", turn=turn)
    assert live(table.board) == drawn(GLIDER) | drawn(picture, (6, 7))


def test_a_selection_may_be_vast_and_one_on_a_torus_wraps():
    table = Table(PLANE)
    table.ask("paint", x=str(2**50), y="0", cells=BLOCK, alive=True)
    table.ask("move", selection=selection(2, -5, 2**51, 2**40), x="12", y="-5")
    assert live(table.board) == drawn(".# / .. / ##") | drawn("# / #", (12, 1)) | drawn("## / ##", (2**50 + 10, 0))
    table = Table(TORUS)
    table.ask("move", selection=selection(0, 0, 3, 3), x="19", y="0")
    assert live(table.board) == {((x - 1) % 20, y) for x, y in drawn(GLIDER)}


def test_a_stroke_sent_twice_is_drawn_once_and_a_refusal_is_repeated():
    table = Table("[[0, 0, 0]]")
    stroke = {"x": "0", "y": "0", "cells": [[0, 0]], "alive": True}
    table.ask("paint", **stroke, serial=["ann", 0])
    table.ask("clear")
    assert "error" not in table.ask("paint", **stroke, serial=["ann", 0])
    assert table.board.population == 0
    assert "replaced or resized" in table.ask("paint", **stroke, serial=["ann", 1], placement=7)["error"]
    table.ask("paint", **stroke, serial=["ann", 2])
    assert "error" in table.ask("paint", **stroke, serial=["ann", 1], placement=7)
    assert table.board.population == 1


@both
def test_turning_a_selection_on_and_on_leaves_its_neighbours_alone(board):
    table = Table(board)
    table.board.paint(sorted(drawn("#######", (4, 9)) | {(7, 6), (7, 7)}))
    before, places = live(table.board), [(4, 9, 7, 1), (7, 6, 1, 7)]
    for turn in range(4):
        x, y, *_ = places[1 - turn % 2]
        table.ask("move", selection=selection(*places[turn % 2]), x=str(x), y=str(y), turn="right", again=turn > 0)
    assert live(table.board) == before


def test_a_selection_crosses_a_torus_s_seam_and_comes_back_whole():
    table = Table(TORUS)
    table.ask("move", selection=selection(0, 0, 3, 3), x="-1", y="0")
    table.ask("move", selection=selection(-1, 0, 3, 3), x="5", y="0", again=True)
    assert live(table.board) == drawn(GLIDER, (5, 0))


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
    table = Table()
    go_to(table, 30)
    go_to(table, 10)
    table.ask(kind, **fields)
    assert (table.last["timeline"], table.last["can_undo"]) == (["0", "0", "30"], False)


def test_undo_brings_back_a_timeline_s_shortcuts():
    table = Table()
    go_to(table, 5000)
    table.ask("clear")
    table.ask("undo")
    assert table.showing.game.history.nearest(4999).generation > 4500
