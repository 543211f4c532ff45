"""Files that are written a part at a time, and what Golly needs of them."""

import pytest

from lifeboard import loads
from lifeboard.formats import macrocell
from lifeboard.formats.parsing import parts
from lifeboard.formats.writers import FORMATS
from tests.formats.test_writing import board_of
from tests.support.oracle import soup


def glider_at(x, y):
    return loads(f"#CXRLE Pos={x},{y}\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!")


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("grid", ["", ":P64,40"])
def test_small_parts_make_the_same_file_and_tell_how_far_it_has_got(monkeypatch, name, grid):
    board = board_of(soup(1, 64, 40, (0, 0) if grid else (-70, -9), 0.4), f"B3/S23{grid}", 0)
    whole = board.dumps(name)
    monkeypatch.setattr(parts, "CELLS_A_PART", 100)
    monkeypatch.setattr(macrocell, "LINES_A_PART", 7)
    shares, texts = zip(*FORMATS[name].parts(board), strict=True)
    assert "".join(texts) == whole
    assert list(shares) == sorted(shares)
    assert len(set(shares)) > 5
    assert 0 <= shares[0] < 0.5 < shares[-1] <= 1


@pytest.mark.parametrize(("x", "y"), [(10**9, 0), (0, 10**9), (-(10**9) - 1, 0), (0, -(10**9) - 1)])
def test_cells_beyond_golly_s_reach_are_noted_for_rle_and_not_for_macrocell(x, y):
    assert "For Golly, use macrocell." in str(FORMATS["rle"].caveat(glider_at(x, y)))
    assert FORMATS["mc"].caveat(glider_at(x, y)) is None


def test_cells_just_within_golly_s_reach_need_no_note():
    assert FORMATS["rle"].caveat(glider_at(10**9 - 3, -(10**9))) is None


@pytest.mark.parametrize("name", ["mc", "rle"])
def test_a_comment_too_long_for_golly_is_wrapped_and_none_of_it_is_lost(name):
    board = glider_at(0, 0)
    board.about.comments = [comment := "0123456789" * 1250]
    text = board.dumps(name)
    assert max(map(len, text.splitlines())) < 2100
    assert "".join(loads(text).comments) == comment
