from hypothesis import given
from hypothesis import strategies as st

from lifeboard import loads
from lifeboard.life.geometry import Rect
from lifeboard.life.selection import cells_in, tight_bounds

WIDTH, HEIGHT = 9, 7
cell_sets = st.sets(st.tuples(st.integers(0, WIDTH - 1), st.integers(0, HEIGHT - 1)), min_size=1, max_size=12)
rects = st.builds(Rect, st.integers(-20, 20), st.integers(-20, 20), st.integers(1, WIDTH), st.integers(1, HEIGHT))


def torus(cells):
    board = loads(f"x = 0, y = 0, rule = B3/S23:T{WIDTH},{HEIGHT}\n!")
    board.paint(sorted(cells))
    return board.engine


def seen_in(rect, cells):
    places = ((x, y) for x in range(rect.x, rect.right) for y in range(rect.y, rect.bottom))
    return [(x, y) for x, y in places if (x % WIDTH, y % HEIGHT) in cells]


@given(cell_sets, rects)
def test_a_selection_on_a_torus_wraps(cells, rect):
    assert sorted(map(tuple, cells_in(torus(cells), rect).tolist())) == seen_in(rect, cells)


@given(cell_sets, rects)
def test_no_rectangle_that_holds_every_cell_is_smaller_than_the_tight_bounds(cells, rect):
    tight = tight_bounds(torus(cells))
    assert len(seen_in(tight, cells)) == len(cells)
    assert len(seen_in(rect, cells)) < len(cells) or (rect.width >= tight.width and rect.height >= tight.height)
