import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifeboard import PatternError, game_of_life
from lifeboard.life.geometry import View
from lifeboard.life.grid.engine import Grid
from lifeboard.life.quota import Quota
from lifeboard.life.rules.parsing import parse_rule
from lifeboard.life.rules.two_state import LIFE
from tests.support.oracle import GLIDER, advance, as_array, drawn, live, moved, oracle, soup
from tests.support.strategies import rules, seeds

widths = st.sampled_from([1, 2, 3, 15, 16, 17, 47, 48, 49, 63, 64, 65, 112, 113, 128, 129])


def grid_of(cells, size, edges):
    grid = Grid(size, edges, Quota())
    grid.paint(as_array(cells), True)
    return grid


@pytest.mark.parametrize("edges", ["dead", "wrap"])
@given(
    seed=seeds,
    width=widths,
    height=st.integers(1, 19),
    rule=rules,
    steps=st.lists(st.integers(1, 20), min_size=1, max_size=2),
)
def test_agrees_with_the_oracle(edges, seed, width, height, rule, steps):
    cells = soup(seed, width, height)
    grid = grid_of(cells, (width, height), edges)
    for step in steps:
        advance(grid, step, rule)
        cells = oracle(cells, step, rule, edges, (width, height))
        assert live(grid) == cells
        assert grid.population == len(cells)


@given(seeds, widths, st.integers(1, 6))
def test_agrees_with_game_of_life(seed, width, height):
    grid, whole = grid_of(soup(seed, width, height), (width, height), "dead"), View(0, 0, width, height)
    rows = (grid.render(whole) > 0).astype(int).tolist()
    game_of_life(rows)
    advance(grid, 1)
    assert (grid.render(whole) > 0).tolist() == rows


@pytest.mark.parametrize("rule", [LIFE, parse_rule("B36/S125"), parse_rule("B3/S2-i34q")], ids=str)
@pytest.mark.parametrize(("edges", "padding"), [("dead", "constant"), ("wrap", "wrap")])
@pytest.mark.parametrize("size", [(700, 300), (8192, 40), (3, 8192)])
def test_boards_of_many_bands_agree_with_numpy(size, edges, padding, rule):
    width, height = size
    cells = (np.random.default_rng(1).random((height, width)) < 0.4).astype(np.uint8)
    grid = Grid(size, edges, Quota())
    grid.paste(cells, 0, 0)
    advance(grid, 35, rule)
    for _ in range(35):
        padded = np.pad(cells, 1, padding)
        shifted = (padded[y : y + height, x : x + width] for y in range(3) for x in range(3))
        cells = np.array(list(rule.table), np.uint8)[sum(one * np.uint16(256 >> at) for at, one in enumerate(shifted))]
    assert cells.any()
    assert np.array_equal(grid.render(View(0, 0, *size)) > 0, cells)


def test_a_glider_crosses_the_corner_of_the_largest_torus():
    grid = grid_of(drawn(GLIDER, at=(8189, 8189)), (8192, 8192), "wrap")
    advance(grid, 20)
    assert live(grid) == moved(drawn(GLIDER), 2, 2)


@pytest.mark.parametrize("size", [(0, 5), (5, -1), (8193, 1), (10**12, 10**12)])
def test_sizes_past_the_limits_are_refused(size):
    with pytest.raises(PatternError):
        Grid(size, "dead", Quota())


@pytest.mark.parametrize("outside", [(-1, 0), (5, 0), (0, 4)])
def test_painting_outside_changes_nothing(outside):
    grid = Grid((5, 4), "wrap", Quota())
    with pytest.raises(PatternError, match="outside the 5 × 4 board"):
        grid.paint(as_array({(1, 1), outside}), True)
    assert grid.population == 0
