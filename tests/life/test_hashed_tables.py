"""Under a rule table, a board on the plane is the same whether it is held as tiles or as a tree."""

import random
import zlib
from collections import Counter
from functools import cache

import msgspec
import numpy as np
import pytest

import lifeboard
from lifeboard import PatternError
from lifeboard.board import board_of
from lifeboard.formats import detect
from lifeboard.library.scenes import scenes
from lifeboard.life.geometry import FULL, Rect, View, bounds_of, covering
from lifeboard.life.memory import MB, Budget, GuestAccount
from lifeboard.life.quota import Quota
from lifeboard.life.reshape import squares_of, state_counts
from lifeboard.life.state_quadtree import StateQuadtree
from lifeboard.life.tiles import hybrid
from lifeboard.store import codec
from tests.support.fake_room import FakeRoom
from tests.support.states import board_with, oracle, random_table, state_soup, states_of

HIGHWAY_PERIOD, HIGHWAY_CELLS = 104, 12


def is_tree(board):
    return isinstance(squares_of(board.engine), StateQuadtree)


def contents(board):
    return board.generation, board.cells().tolist(), board.states().tolist()


def stepped(board, generations):
    """A copy that is run only by tiles, since runs as short as these never start a tree."""
    board, target = board.copy(), board.generation + generations
    while board.generation < target:
        board.advance(min(target - board.generation, hybrid.LEAST_GENERATIONS - 1))
    return board


def soup(rule, seed):
    return lifeboard.soup(40, 33, density=0.03 if "Ant" in rule else 0.5, seed=seed, rule=rule, edges="infinite")


def scene(name, quota=None):
    return board_of(scenes()[name].pattern(), quota or Quota(), "infinite")


def stored(board):
    return codec.unpacked(codec.packed(codec.parts_of(board)), board.engine.quota)


def exported(board):
    text, quota = board.dumps("mc"), board.engine.quota
    return board_of(detect.read(text, quota, lambda name: board.rule.file_to_store or None), quota)


def check_shows(board, cells, chance):
    assert states_of(board) == cells
    assert board.cells().tolist() == sorted(map(list, cells), key=lambda cell: cell[::-1])
    assert (board.population, board.bounds) == (len(cells), bounds_of(np.array(list(cells))))
    x, y = chance.choice([*cells, (0, 0)])
    scale = chance.choice([0, 0, 1, 2, 3, 6, 45])
    view = covering(Rect(x - 9, y - 9, 21, 19), board.engine.anchor, scale)
    under = {}
    for (x, y), state in sorted(cells.items(), key=lambda item: item[0][::-1]):
        under.setdefault((y - view.y >> scale, x - view.x >> scale), []).append(state)
    shades, states = board.engine.render(view), board.engine.states_in(view)
    for pixel in np.ndindex(shades.shape):
        assert shades[pixel] == np.ceil(FULL * (len(under.get(pixel, [])) / 4**scale) ** 0.25)
        assert states[pixel] in under.get(pixel, [0])[-1 if scale <= 2 else 0 :]


COPIES = {
    "snapshot": lambda board: board.copy(),
    "detached": lambda board: board.detached(Quota()),
    "thawed": lambda board: board.with_engine(board.engine.freeze().thaw()),
    "stored": stored,
    "macrocell": exported,
}


@pytest.mark.parametrize("seed", range(24))
def test_any_walk_through_runs_edits_and_copies_agrees_with_the_oracle(seed, monkeypatch):
    chance, table, forms = random.Random(seed), random_table(seed), Counter()
    fate = cache(table.fate)
    # Every run may start a tree, and every file or stored board of more than one tile stays one.
    for name, value in {"LEAST_GENERATIONS": 1, "LEAST_CREDIT": 0, "FEW_TILES": 1}.items():
        monkeypatch.setattr(hybrid, name, value)
    x, y = chance.choice([(-6, -5), (27, 28), (2**40, -(2**50))])
    cells = state_soup(seed, table.states, 12, 12, (x, y))
    board, left_behind = board_with(cells, "Random", table=table.text), []
    for turn in range(16):
        # The tree wins every race in the first turns, and loses them all in the last.
        share = 1e9 if turn < 5 else chance.choice([0.01, 0.4, 3, 1e9]) if turn < 13 else -1e9
        monkeypatch.setattr(hybrid, "SHARE_AT_RISK", share)
        monkeypatch.setattr(hybrid, "SLICE_EFFORT", chance.choice([1, 30, 30_000]))
        generations, start = chance.randrange(1, 7), board.generation
        if turn % 2:
            board.advance(generations)
        else:
            board.advance_slice(generations)
        cells = oracle(cells, lambda state, around: fate(state, tuple(around)), board.generation - start)
        forms[is_tree(board)] += 1
        check_shows(board, cells, chance)
        action, corner = chance.choice(["paint", "paste", "tidy", "nothing", *COPIES]), (x + turn, y - turn)
        patch = state_soup(seed + turn, table.states, 7, 6, corner)
        if action == "paint":
            patch |= dict.fromkeys(chance.sample(list(cells), len(cells) // 2), 0)
            board.set_cells(list(patch), np.array(list(patch.values()), np.uint8))
            cells = {cell: state for cell, state in (cells | patch).items() if state}
        elif action == "paste":
            rows = [[patch.get((corner[0] + dx, corner[1] + dy), 0) for dx in range(7)] for dy in range(6)]
            board.engine.paste(np.array(rows, np.uint8), *corner)
            cells = cells | patch
        elif action == "tidy":
            board.engine.tidy()
        elif action in COPIES:
            left_behind.append((board, cells))
            board = COPIES[action](board)
        check_shows(board, cells, chance)
    assert forms[True]
    assert forms[False]
    assert [states_of(old) for old, _ in left_behind] == [cells for _, cells in left_behind]


@pytest.mark.parametrize("share", [0.1, 0.4, 2, 1e12])
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rule", ["WireWorld", "Immigration", "Langtons-Ant"])
def test_a_race_ends_at_the_same_cells_as_stepping(monkeypatch, rule, seed, share):
    board, generations = soup(rule, seed), random.Random(seed).randrange(300, 20_000)
    expected = stepped(board, generations)
    monkeypatch.setattr(hybrid, "SHARE_AT_RISK", share)
    board.advance(generations)
    assert contents(board) == contents(expected)
    assert is_tree(board) or share < 1e12


@pytest.mark.parametrize("interruption", ["nothing", "paint", "rule", "fading rule", "tidy"])
def test_a_tree_that_lags_never_outlives_the_cells_or_the_rule_that_it_came_from(monkeypatch, interruption):
    board = soup("Immigration", 1)
    monkeypatch.setattr(hybrid, "SLICE_EFFORT", 100)
    assert not board.advance_slice(10**6)
    monkeypatch.setattr(hybrid, "SHARE_AT_RISK", 0)
    while board.generation < 20:
        board.advance_slice(10**6)
    if interruption == "paint":
        board.set_cells([(x, 3) for x in range(30)], 2)
    elif interruption == "tidy":
        board.engine.tidy()
    elif interruption != "nothing":
        board.rule = "WireWorld" if interruption == "rule" else "345/2/4"
    expected = stepped(board, 300)
    monkeypatch.setattr(hybrid, "SHARE_AT_RISK", 1e12)
    board.advance(300)
    assert contents(board) == contents(expected)
    assert is_tree(board) == (interruption != "fading rule")


@pytest.mark.parametrize("rule", ["Life", "345/2/4", "Immigration", "R2,C0,M1,S3..9,B4..6,NM"])
def test_a_tree_takes_any_other_rule(rule):
    board = scene("running-lights")
    board.advance(10**9)
    expected = board_with(states_of(board), "WireWorld")
    assert is_tree(board)
    for one in board, expected:
        one.rule = rule
        one.advance(5)
    assert states_of(board) == states_of(expected) != {}


def test_the_tiles_take_over_again_when_hashing_stops_paying():
    board = soup("Immigration", 0)
    board.advance(10**6)
    assert is_tree(board)
    board.engine.paste(np.asarray(lifeboard.soup(200, 200, seed=1, rule="Immigration")), 500, 0)
    for _ in range(50):
        board.advance(1)
    assert not is_tree(board)


def test_a_circuit_jumps_to_a_far_generation():
    board, period = scene("running-lights"), scenes()["running-lights"].period
    expected = stepped(board, period + 10**100 % period)
    board.advance(10**100)
    assert contents(board)[1:] == contents(expected)[1:]


@pytest.mark.parametrize("copy", COPIES)
def test_more_cells_than_tiles_could_hold_are_reached_copied_and_run_on(copy):
    near = stepped(scene("ant-highway", Quota(budget=Budget(8 * MB))), 20_000)
    board, periods = near.copy(), 10**13
    board.advance(HIGHWAY_PERIOD * periods)
    board = COPIES[copy](board)
    for one in near, board:
        one.advance(7)
    assert board.population == near.population + HIGHWAY_CELLS * periods
    # The highway's end is two cells further along each axis for each period.
    (x, y), state = next((cell, state) for cell, state in states_of(near).items() if state > 1)
    dx, dy = (2 * periods * (1 if along > 0 else -1) for along in (x, y))
    end = near.engine.states_in(View(x - 20, y - 20, 40, 40))
    assert end[20, 20] == state
    assert np.array_equal(board.engine.states_in(View(x + dx - 20, y + dy - 20, 40, 40)), end)


@pytest.mark.parametrize("levels", [8, 20, 45])
def test_the_teams_of_a_vast_board_are_counted_exactly(levels):
    """Each square is three of the one before, and the first has two cells of one team and one of the other."""
    lines = ["[M2]", "#R Immigration", "1 1 2 0 1", *(f"{at + 1} {at} {at} 0 {at}" for at in range(1, levels + 2))]
    room = FakeRoom("\n".join(lines))
    assert room.last["scores"] == [str(2 * 3 ** (levels + 1)), str(3 ** (levels + 1))]
    assert sum(state_counts(room.board.engine)) == room.board.population
    assert is_tree(room.board) == (levels > 8)


def test_a_rule_that_needs_tiles_is_refused_to_a_tree_too_large_for_them():
    board = scene("ant-highway")
    board.advance(10**12)
    population = board.population
    board.rule = "/2/30"
    with pytest.raises(PatternError, match="512 MB"):
        board.advance(1)
    assert (board.generation, board.population) == (10**12, population)


def test_a_jump_past_the_limit_of_the_plane_leaves_a_true_generation():
    start = scene("ant-highway")
    board = start.copy()
    with pytest.raises(PatternError, match="limit of the plane"):
        board.advance(10**30)
    start.advance(board.generation)
    assert (board.population, board.bounds) == (start.population, start.bounds)
    assert board.generation > 2**62


@pytest.mark.parametrize("side", [60, 300])
def test_a_guest_with_little_memory_gets_the_same_cells_and_gives_the_memory_back(monkeypatch, side):
    """The smaller soup fills its pool again and again. The larger cannot be built as a tree at all."""
    roomy, guest = lifeboard.soup(side, side, seed=2, rule="Immigration", edges="infinite"), GuestAccount()
    board, expected = roomy.detached(Quota(guest, Budget(8 * MB))), stepped(roomy, 400)
    monkeypatch.setattr(hybrid, "SHARE_AT_RISK", 1e12)
    while board.generation < 400:
        board.advance_slice(400 - board.generation)
        assert 0 < guest.used_bytes <= MB
    assert contents(board) == contents(expected)
    assert is_tree(board) == (side == 60)
    del board
    assert guest.used_bytes == 0


def test_a_room_jumps_far_and_goes_back_through_its_edits():
    room, far = FakeRoom(scene("ant-highway")), 10**12
    start, expected = states_of(room.board), scene("ant-highway")

    def seen_after(kind, **fields):
        room.ask(kind, **fields)
        room.wait(60)
        return room.board.generation, room.board.population, room.board.bounds

    expected.advance(far - 1)
    before = far - 1, expected.population, expected.bounds
    expected.advance(1)
    there = seen_after("goto", generation=str(far))
    assert there == (far, expected.population, expected.bounds)
    painted = seen_after("paint", x="-900", y="0", cells=[[0, 0]], alive=True)
    assert painted[:2] == (far, there[1] + 1)
    assert seen_after("goto", generation=str(far - 1)) == before
    assert seen_after("goto", generation=str(far)) == painted
    assert seen_after("undo") == there
    assert seen_after("redo") == painted
    assert int(room.last["population"]) == painted[1]
    with_life = room.ask("rule", rule="B3/S23", merge=True)
    assert with_life["error"].startswith("The rule was not changed.")
    seen_after("reset")
    assert states_of(room.board) == start


@pytest.mark.parametrize(
    "form",
    [
        {"cells": [np.array([0, 0], "<i8").tobytes(), bytes([1, 2, *[0] * 30, 0, 3, *[0] * 990])]},
        {"cells": [bytes([0, 0, 0, 0, 1, 2, 0, 3]), np.array([0] * 7 + [1], "<u4").tobytes()], "is_tree": True},
    ],
    ids=["squares", "tree"],
)
def test_both_stored_forms_open(form):
    fields = {"rule": "WireWorld", "edges": "infinite", "size": None, "generation": "0", "bits": 8}
    fields |= {"name": "", "author": "", "comments": [], "warnings": []}
    board = codec.unpacked(zlib.compress(msgspec.msgpack.encode(fields | form)), Quota())
    assert states_of(board) == {(0, 1): 1, (1, 1): 2, (1, 2): 3}
