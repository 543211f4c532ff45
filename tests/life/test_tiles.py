"""The engine for many states and joined edges, against the naive oracle."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifeboard import PatternError, loads
from lifeboard.board import Board
from lifeboard.life.factory import new_engine
from lifeboard.life.geometry import View
from lifeboard.life.memory import MB, Budget
from lifeboard.life.quadtree import ANCHOR
from lifeboard.life.quota import Quota
from lifeboard.life.rules.parsing import parse_rule
from lifeboard.life.rules.two_state import LIFE
from tests.support.oracle import GLIDER, drawn, live
from tests.support.states import (
    CLOCKWISE,
    board_with,
    generations_fate,
    oracle,
    random_table,
    state_soup,
    states_of,
)
from tests.support.strategies import generations_rules, joined_edges, rules, seeds

corners = st.sampled_from([(0, 0), (25, 26), (-7, -6), (2**61 - 5, -(2**61) - 5)])
sizes = st.sampled_from([(1, 1), (2, 3), (6, 6), (31, 8), (32, 31), (33, 4), (10, 34)])


def bounded(cells, rule, edges, size):
    board = Board(new_engine(edges, size, Quota(), rule), rule)
    board.set_cells(list(cells), np.array(list(cells.values()), np.uint8))
    return board


def advance_in_parts(board, *parts):
    for generations in parts:
        board.advance(generations)
    return states_of(board)


@settings(max_examples=30)
@given(seeds, generations_rules, corners)
def test_generations_on_the_plane(seed, rule, corner):
    start = state_soup(seed, rule.states, 12, 12, corner)
    expected = oracle(start, generations_fate(rule.living, rule.states), 6)
    assert advance_in_parts(board_with(start, rule), 1, 5) == expected


@settings(max_examples=60)
@given(seeds, rules | generations_rules, joined_edges | st.just("dead"), sizes)
def test_every_kind_of_edges(seed, rule, edges, size):
    size = (min(size),) * 2 if edges == "sphere" else size
    board = bounded(start := state_soup(seed, rule.states, *size), rule, edges, size)
    fate = generations_fate(getattr(rule, "living", rule), rule.states)
    assert advance_in_parts(board, 1, 1, 3) == oracle(start, fate, 5, board.edges, size)


@pytest.mark.parametrize("seed", range(30))
def test_random_tables(seed):
    table = random_table(seed)
    start = state_soup(seed, table.states, 7, 7, (29, 28), 0.8)
    expected = oracle(start, table.fate, 2)
    assert states_of(board := board_with(start, "Random", table=table.text)) == start
    assert advance_in_parts(board, 2) == expected != start


def test_the_oracles_boards_do_not_all_die_out():
    start = state_soup(1, 4, 12, 12)
    assert len(set(oracle(start, generations_fate(parse_rule("B2/S345"), 4), 6).values())) == 3


def wireworld(state, around):
    return {0: 0, 1: 2, 2: 3}.get(state, 1 if around.count(1) in (1, 2) else 3)


def immigration(state, around):
    parents = [one for one in around if one]
    if state:
        return state * (len(parents) in (2, 3))
    return Counter(parents).most_common(1)[0][0] if len(parents) == 3 else 0


@pytest.mark.parametrize(("name", "states", "fate"), [("Wireworld", 4, wireworld), ("Immigration", 3, immigration)])
def test_built_in_tables_follow_their_definitions(name, states, fate):
    start = state_soup(2, states, 40, 40, (-9, -9))
    assert advance_in_parts(board_with(start, name), 4) == oracle(start, fate, 4) != {}


def test_the_ant_follows_its_definition():
    marked, place, heading = set(), (0, 0), 0
    for _ in range(12_000):
        heading = (heading + (-1 if place in marked else 1)) % 4
        marked ^= {place}
        place = tuple(np.add(place, CLOCKWISE[2 * heading]).tolist())
    expected = dict.fromkeys(marked, 1) | {place: 2 + heading + 4 * (place in marked)}
    assert advance_in_parts(board_with({(0, 0): 2}, "Langton's Ant"), 12_000) == expected


def test_an_edit_and_a_new_rule_wake_sleeping_cells():
    board = board_with({(x, 0): 3 for x in range(100)}, "Wireworld")
    board.advance(10**30)
    board.set_cells([(0, 0)], 1)
    assert advance_in_parts(board, 70)[70, 0] == 1
    board.advance(100)
    board.rule = "/2/4"
    assert advance_in_parts(board, 1) == {}


def test_a_ship_leaves_no_tiles_behind():
    quota, rule = Quota(budget=Budget(board_bytes=MB // 8)), parse_rule("Immigration")
    board = Board(new_engine("infinite", None, quota, rule), rule)
    board.paint(list(drawn(GLIDER)))
    board.advance(200_000)
    assert live(board) == drawn(GLIDER, (50_000, 50_000))


def test_growth_stops_within_the_budget_at_a_true_generation():
    quota, rule = Quota(budget=Budget(board_bytes=MB // 4)), parse_rule("/2/3")
    board, unlimited = Board(new_engine("infinite", None, quota, rule), rule), loads("x = 0, y = 0, rule = /2/3\n!")
    for one in board, unlimited:
        one.paint([(0, 0), (1, 0), (0, 1), (1, 1)])
    with pytest.raises(PatternError, match=r"0\.25 MB of memory"):
        board.advance(10**6)
    assert states_of(board) == advance_in_parts(unlimited, board.generation)
    assert sum(array.nbytes for array in board.engine._board._store) <= MB // 4
    assert board.generation > 100


def test_the_plane_ends_at_its_limit():
    board = board_with({(2**62 - 1, 0): 1, (2**62 - 1, 1): 1}, "/2/3")
    with pytest.raises(PatternError, match="limit of the plane"):
        board.advance(5)


def test_copies_and_frozen_boards_keep_their_states():
    board = board_with(start := state_soup(3, 200, 70, 50, (-33, -9)), "/2/200")
    copy, frozen = board.copy(), board.engine.freeze()
    board.advance(3)
    board.engine.tidy()
    assert states_of(copy) == states_of(frozen.thaw()) == start
    assert advance_in_parts(copy, 4) == advance_in_parts(board, 1) != start


@pytest.mark.parametrize("log2_scale", [0, 1, 6, 70])
def test_a_pixel_has_the_state_of_a_live_cell_under_it(log2_scale):
    cells = state_soup(4, 9, 70, 50, (-33, -9), 0.1)
    view = View(-40 << log2_scale, (-10 << log2_scale) + ANCHOR[1], 60, 45, log2_scale)
    under = np.zeros((45, 60, 9), bool)
    for (x, y), state in cells.items():
        if (column := x - view.x >> log2_scale) < 60 and (row := y - view.y >> log2_scale) < 45:
            under[row, column, state] = True
    under[..., 0] = ~under.any(axis=2)
    pixels = board_with(cells, "/2/9").engine.states_in(view)
    assert pixels.any()
    assert np.take_along_axis(under, pixels[..., None], 2).all()


@pytest.mark.parametrize("grid", ["", ":T9,9", ":K9*,9"])
def test_a_rule_with_fewer_states_keeps_every_cell_and_warns(grid):
    board = board_with({(1, 1): 1, (2, 1): 2, (3, 1): 3}, "Wireworld", grid)
    board.rule = "/2/3"
    assert (board.states().tolist(), board.warnings[0][:20]) == ([1, 2, 2], "1 cell is in a state")
    board.rule = LIFE
    assert advance_in_parts(board, 1) == {(2, 0): 1, (2, 1): 1, (2, 2): 1}
    board.rule = "Wireworld"
    assert set(advance_in_parts(board, 2).values()) == {3}


def test_identify_tells_states_apart_and_the_census_says_why_not():
    clock = loads("x = 0, y = 0, rule = WireWorld\n.BA$C2.C$.2C!")
    assert clock.identify()[:2] == ("oscillator", 6)
    assert loads("x = 0, y = 0, rule = /2/3:T9,9\n2A$2B!").identify() == ("spaceship", 1, (0, -1))
    with pytest.raises(PatternError, match=r"A census needs a rule like Life's.*WireWorld has 4 states"):
        clock.census()
    with pytest.raises(PatternError, match="across these edges: sphere"):
        loads("x = 0, y = 0, rule = B3/S23:S9\n3o!").census()
