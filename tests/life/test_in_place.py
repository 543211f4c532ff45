import copy
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifeboard import game_of_life
from tests.support.oracle import oracle, soup
from tests.support.strategies import seeds

BEFORE = [[0, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]]
AFTER = [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]


def test_the_classic_example_changes_the_same_lists():
    rows = copy.deepcopy(BEFORE)
    first = rows[0]
    assert game_of_life(rows) is None
    assert rows == AFTER
    assert rows[0] is first


@given(seeds, st.integers(1, 9), st.integers(1, 9))
def test_agrees_with_the_oracle(seed, width, height):
    def rows_of(cells):
        return [[int((x, y) in cells) for x in range(width)] for y in range(height)]

    cells = soup(seed, width, height)
    rows, array = rows_of(cells), np.array(rows_of(cells))
    game_of_life(rows)
    game_of_life(array)
    assert rows == array.tolist() == rows_of(oracle(cells, edges="dead", size=(width, height)))


def test_marks_every_change_before_settling_any():
    written = []

    class Row(list):
        def __setitem__(self, x, value):
            written.append(value)
            super().__setitem__(x, value)

    game_of_life([Row(row) for row in BEFORE])
    assert written[2 * len(BEFORE) :] == [3, 2, 3, 2, 0, 1, 0, 1]


@pytest.mark.parametrize("shape", [(3, 20_000), (20_000, 3)])
@pytest.mark.parametrize("arrange", [np.ndarray.tolist, np.array])
def test_needs_no_more_space_for_a_larger_board(shape, arrange):
    game_of_life(np.ones((1, 1), int))
    rows = arrange(np.random.default_rng(1).integers(2, size=shape))
    tracemalloc.start()
    game_of_life(rows)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5000


@pytest.mark.parametrize("dtype", [bool, np.uint8, np.int64, ">i4", float])
@pytest.mark.parametrize("arrange", [lambda a: a, np.asfortranarray, list, lambda a: a.repeat(2, 1)[:, ::2]])
def test_numpy_arrays(dtype, arrange):
    rows = arrange(np.array(BEFORE, dtype))
    game_of_life(rows)
    assert np.array(rows, dtype).tobytes() == np.array(AFTER, dtype).tobytes()


@pytest.mark.parametrize("rows", [[], [[]]])
def test_a_board_without_cells_stays_so(rows):
    before = copy.deepcopy(rows)
    game_of_life(rows)
    assert rows == before


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([[1, 1, 1], [0, 1]], "Row 1 has 2 cells"),
        ([[1, 1, 1], [0, 0, 2]], "Row 1, column 2 holds 2"),
        ([[1, 1, 1], [0, "1", 0]], "holds '1'"),
        ([[1, 1, 1], [0, None, 0]], "holds None"),
        ([[1, 1, 1]] * 3, "Row 1 is the same list"),
        ([np.ones(3)] * 2, "the same list"),
        ([[1, 1, 1], (0, 0, 0)], "not tuple"),
        (np.array([[1, 1, 1], [0, 256, 0]]), "Row 1, column 1"),
        (np.array([[1, 1, 1], [0, 0, -1]], np.int8), "Row 1, column 2"),
        ([[1, [1], 1]], r"holds \[1\]"),
        ([one := [1, 1, 1], [0, 0, 0], one], "Row 2 is the same list"),
        ([1, 1, 1], "not int"),
        (np.broadcast_to([1, 1, 1], (3, 3)), "writable"),
        (None, "list of rows"),
    ],
)
def test_a_bad_board_is_refused_untouched(rows, cause):
    before = repr(rows)
    with pytest.raises(ValueError, match=cause):
        game_of_life(rows)
    assert repr(rows) == before
