"""What every engine promises."""

import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifeboard.life.factory import new_engine
from lifeboard.life.geometry import FULL, View, bounds_of
from lifeboard.life.quota import Quota
from lifeboard.life.reshape import reshaped
from lifeboard.life.rules.two_state import LIFE
from tests.support.oracle import GLIDER, advance, as_array, drawn, live, moved, oracle, soup
from tests.support.strategies import seeds

every_engine = pytest.mark.parametrize("edges", ["dead", "infinite", "klein"])


def engine_of(edges, cells, size=(300, 200)):
    engine = new_engine(edges, size, Quota())
    engine.paint(as_array(cells), True)
    return engine


@every_engine
@given(seed=seeds, x=st.integers(0, 200), y=st.integers(0, 130), density=st.sampled_from([0, 0.001, 0.5]))
def test_cells_population_and_bounds(edges, seed, x, y, density):
    cells = soup(seed, 100, 70, (x, y), density)
    engine = engine_of(edges, cells)
    assert engine.cells().tolist() == sorted(map(list, cells), key=lambda cell: cell[::-1])
    assert (engine.population, engine.bounds) == (len(cells), bounds_of(as_array(cells)))


@every_engine
@given(
    seed=seeds,
    log2_scale=st.sampled_from([*range(10), 30, 62]),
    column=st.integers(-9, 9),
    row=st.integers(-9, 9),
)
def test_a_pixel_is_shaded_by_the_cells_under_it(edges, seed, log2_scale, column, row):
    cells = soup(seed, 90, 80, (1, 2)) | {(299, 199)}
    engine = engine_of(edges, cells)
    view = View(engine.anchor[0] + (column << log2_scale), engine.anchor[1] + (row << log2_scale), 50, 40, log2_scale)
    expected = np.zeros((40, 50))
    for (x, y), count in Counter(((x - view.x) >> log2_scale, (y - view.y) >> log2_scale) for x, y in cells).items():
        if 0 <= x < 50 and 0 <= y < 40:
            expected[y, x] = math.ceil(FULL * math.sqrt(math.sqrt(count / 4**log2_scale)))
    assert np.array_equal(engine.render(view), expected)


@every_engine
@pytest.mark.parametrize("log2_scale", [0, 1])
def test_a_repeating_pattern_is_drawn_in_every_place(edges, log2_scale):
    tile = (np.random.default_rng(2).random((32, 32)) < 0.3).astype(np.uint8)
    engine = new_engine(edges, (300, 200), Quota())
    x, y = engine.anchor
    engine.paste(np.tile(tile, (6, 9)), x, y)
    side = 32 >> log2_scale
    one = engine.render(View(x, y, side, side, log2_scale))
    assert one.any()
    assert np.array_equal(
        engine.render(View(x + 6, y + 6, 200 >> log2_scale, 150 >> log2_scale, log2_scale)),
        np.tile(one, (6, 9))[6 >> log2_scale :, 6 >> log2_scale :][: 150 >> log2_scale, : 200 >> log2_scale],
    )


@every_engine
def test_erasing_and_pasting_leave_other_cells(edges):
    cells, erased = soup(1, 100, 70), soup(2, 100, 70)
    engine = engine_of(edges, cells)
    engine.paint(as_array(erased), False)
    engine.paste(np.eye(3, dtype=np.uint8), 62, 31)
    assert live(engine) == cells - erased | {(62, 31), (63, 32), (64, 33)}


@every_engine
def test_a_snapshot_has_its_own_future(edges):
    start = drawn(GLIDER, at=(62, 31))
    engine = engine_of(edges, start)
    snapshot = engine.snapshot()
    advance(engine, 50)
    engine.tidy()
    assert live(snapshot) == start
    advance(snapshot, 3)
    assert (live(engine), live(snapshot)) == (oracle(start, 50), oracle(start, 3))


@pytest.mark.parametrize(
    ("edges", "at", "new_edges", "new_size", "lands_at"),
    [
        ("dead", (8, 8), "wrap", (20, 20), (8, 8)),
        ("dead", (8, 8), "dead", (40, 30), (18, 13)),
        ("dead", (8, 8), "dead", (10, 10), (3, 3)),
        ("dead", (0, 17), "dead", (5, 5), (1, 1)),
        ("wrap", (8, 8), "infinite", None, (8, 8)),
        ("infinite", (8, 8), "dead", (20, 20), (8, 8)),
        ("infinite", (-(2**60), 2**61), "wrap", (9, 9), (3, 3)),
    ],
)
def test_reshaping_keeps_cells_that_fit(edges, at, new_edges, new_size, lands_at):
    engine, _ = reshaped(engine_of(edges, drawn(GLIDER, at), (20, 20)), LIFE, new_edges, new_size)
    assert (engine.edges, engine.size) == (new_edges, new_size)
    assert live(engine) == moved(drawn(GLIDER), *lands_at)
