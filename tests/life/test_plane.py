import gc
import tracemalloc
import weakref

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifeboard import PatternError
from lifeboard.life.geometry import View, bounds_of
from lifeboard.life.grid.engine import Grid
from lifeboard.life.memory import BUDGET, MB, Budget
from lifeboard.life.plane import engine as plane_module
from lifeboard.life.plane.engine import Plane
from lifeboard.life.plane.pool import Pool
from lifeboard.life.quota import Quota
from lifeboard.life.rules.parsing import parse_rule
from lifeboard.life.rules.two_state import LIFE
from tests.support.oracle import GLIDER, R_PENTOMINO, advance, as_array, drawn, live, moved, oracle, soup
from tests.support.strategies import rules, seeds

places = st.tuples(*[st.integers(-70, 70) | st.sampled_from([-(2**61), -(2**53) - 9, 2**31 - 3, 2**60])] * 2)


def plane_of(cells, budget=BUDGET):
    plane = Plane(Quota(budget=budget))
    plane.paint(as_array(cells), True)
    return plane


@pytest.fixture
def collections(monkeypatch):
    seen, collect = [], Pool.collect
    monkeypatch.setattr(Pool, "collect", lambda pool, keep_results: (seen.append(1), collect(pool, keep_results)))
    return seen


@given(places, st.lists(st.tuples(seeds, st.booleans(), rules, st.integers(0, 12)), min_size=1, max_size=4))
def test_agrees_with_the_oracle_through_edits_and_changes_of_step_and_rule(place, script):
    plane, cells = Plane(Quota()), set()
    for seed, alive, rule, generations in script:
        edit = soup(seed, 12, 12, place)
        plane.paint(as_array(edit), alive or not cells)
        cells = oracle(cells | edit if alive or not cells else cells - edit, generations, rule)
        advance(plane, generations, rule)
        assert live(plane) == cells
        assert (plane.population, plane.bounds) == (len(cells), bounds_of(as_array(cells)))


@settings(max_examples=30)
@given(seeds, places, st.lists(st.tuples(rules, st.integers(1, 130)), min_size=1, max_size=3))
def test_agrees_with_the_grid(seed, place, script):
    grid, plane = Grid((900, 900), "dead", Quota()), plane_of(soup(seed, 70, 50, place))
    grid.paint(as_array(soup(seed, 70, 50, (400, 400))), True)
    for rule, generations in script:
        advance(grid, generations, rule)
        advance(plane, generations, rule)
        assert np.array_equal(plane.cells(), grid.cells() - 400 + place)


@pytest.mark.parametrize("seed", range(4))
def test_a_tiny_pool_collects_all_the_time_and_keeps_snapshots(seed, collections):
    random = np.random.default_rng(seed)
    grid, plane, kept = Grid((2400, 2400), "dead", Quota()), Plane(Quota(budget=Budget(70_000))), []
    for turn in range(24):
        edit, rule = (
            as_array(soup(seed + turn, 30, 30, (-40, -9))),
            parse_rule("B38/S23") if turn % 4 == 3 else LIFE,
        )
        grid.paint(edit + 1200, True)
        plane.paint(edit, True)
        generations = int(random.integers(1, 150))
        advance(grid, generations, rule)
        advance(plane, generations, rule)
        assert np.array_equal(plane.cells(), grid.cells() - 1200)
        kept = [*kept[-2:], (plane.snapshot(), live(plane))]
        assert all(live(snapshot) == cells != set() for snapshot, cells in kept)
    assert len(collections) > 15


def test_a_step_cut_into_slices_comes_out_the_same(monkeypatch):
    monkeypatch.setattr(plane_module, "SLICE_EFFORT", 1)
    plane = plane_of(drawn(R_PENTOMINO))
    assert plane.advance(LIFE, 128) == 0
    assert live(plane) == drawn(R_PENTOMINO)
    advance(plane, 128)
    assert live(plane) == oracle(drawn(R_PENTOMINO), 128)


@pytest.mark.parametrize("generations", [10**12, 10**12 + 3, 2**63 + 1])
def test_a_glider_flies_exactly(generations):
    plane = plane_of(drawn(GLIDER))
    advance(plane, generations)
    assert live(plane) == moved(oracle(drawn(GLIDER), generations % 4), generations // 4, generations // 4)


def test_a_blinker_reaches_the_last_generation():
    plane = plane_of(drawn("###"))
    advance(plane, 10**100 - 1)
    assert live(plane) == drawn("# / # / #", at=(1, -1))


def test_the_corners_of_the_plane_hold_cells_and_nothing_beyond_does():
    corners = {(x, y) for x in (-(2**62), 2**62) for y in (-(2**62), 2**62)}
    plane = plane_of(corners)
    assert (live(plane), plane.bounds) == (corners, (-(2**62), -(2**62), 2**63 + 1, 2**63 + 1))
    assert plane.render(View(2**62 - 1, 2**62 - 1, 2, 2)).tolist() == [[0, 0], [0, 15]]
    with pytest.raises(PatternError, match="limit of the plane"):
        plane.paint(as_array({(2**62 + 1, 0)}), True)


def test_a_glider_stops_at_the_limit_of_the_plane_in_one_piece():
    plane = plane_of(drawn(GLIDER))
    with pytest.raises(PatternError, match="limit of the plane"):
        advance(plane, 10**30)
    assert plane.population == 5


def test_a_pattern_that_cannot_fit_keeps_its_last_good_generation():
    seeds_rule, start = parse_rule("Seeds"), soup(3, 10, 10)
    plane, generation = plane_of(start, Budget(MB // 4)), 0

    def run_on():
        nonlocal generation
        while True:
            generation += plane.advance(seeds_rule, 10**6)

    with pytest.raises(PatternError, match=r"more than the 0\.25 MB"):
        run_on()
    grid = Grid((2 * generation + 20,) * 2, "dead", Quota())
    grid.paint(as_array(start) + generation, True)
    advance(grid, generation, seeds_rule)
    assert generation > 100
    assert np.array_equal(plane.cells(), grid.cells() - generation)


def test_a_paint_that_cannot_fit_changes_nothing():
    plane = plane_of(drawn(GLIDER), Budget(MB // 4))
    with pytest.raises(PatternError, match="memory"):
        plane.paste(np.random.default_rng(1).integers(0, 2, (2000, 2000), np.uint8), 0, 0)
    assert live(plane) == drawn(GLIDER)


def test_boards_share_the_total_budget_and_give_it_back():
    budget = Budget(8 * MB, 8 * MB)
    first = Grid((4096, 4096), "dead", Quota(budget=budget))
    with pytest.raises(PatternError, match="8 MB that all boards share"):
        Grid((4096, 4096), "dead", Quota(budget=budget))
    assert plane_of(drawn(GLIDER), budget).population == 5
    del first
    assert Grid((4096, 4096), "dead", Quota(budget=budget)).population == 0


def test_a_dropped_plane_gives_its_memory_back_at_once():
    gc.disable()
    plane = plane_of(drawn(GLIDER))
    assert (plane.population, plane.render(View(0, 0, 3, 3)).any(), plane.freeze().size > 0) == (5, True, True)
    pool = weakref.ref(plane._pool)
    del plane
    left = pool()
    gc.enable()
    assert left is None


def test_a_plane_stays_small_while_gliders_fly_and_after_a_soup_is_gone():
    tracemalloc.start()
    plane = plane_of(drawn(GLIDER) | drawn(GLIDER, (40, -300)) | drawn(GLIDER, (-999, 5)))
    for _ in range(6000):
        advance(plane, 7)
    flying = tracemalloc.get_traced_memory()[0]
    plane.paste(np.random.default_rng(1).integers(0, 2, (300, 300), np.uint8), -5000, 0)
    advance(plane, 1000)
    busy = tracemalloc.get_traced_memory()[0]
    plane.tidy()
    idle = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert max(flying, idle) < 2 * MB < busy
