import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifeboard import PatternError, loads
from lifeboard.formats import link
from lifeboard.formats.writers import FORMATS
from tests.formats.test_reading import GLIDERS, shape
from tests.support.oracle import GLIDER, drawn, live, moved, oracle, soup
from tests.support.strategies import rules, seeds


def board_of(cells, rule="B3/S23", generation=0):
    board = loads(f"#CXRLE Gen={generation}\nx = 0, y = 0, rule = {rule}\n!")
    board.paint(sorted(cells))
    return board


def essence(board):
    return live(board), board.rule, board.edges, board.size, board.generation


@pytest.mark.parametrize("kind", ["rle", "mc"])
@given(
    seed=seeds,
    rule=rules,
    grid=st.sampled_from(["", ":P71,45", ":T70,50"]),
    density=st.sampled_from([0, 0.01, 0.5]),
    generation=st.sampled_from([0, 7, 10**30]),
    far=st.sampled_from([0, -40, 2**61]),
)
def test_rle_and_macrocell_keep_everything(kind, seed, rule, grid, density, generation, far):
    board = board_of(soup(seed, 60, 40, (3, 2) if grid else (far, -far), density), f"{rule}{grid}", generation)
    assert essence(loads(board.dumps(kind))) == essence(board)


@pytest.mark.parametrize("kind", FORMATS)
@given(seed=seeds, width=st.integers(1, 12), height=st.integers(1, 12))
def test_every_format_keeps_the_cells(kind, seed, width, height):
    board = board_of(soup(seed, width, height), f"B3/S23:P{width},{height}")
    again = loads(board.dumps(kind))
    assert live(again) == live(board)
    assert (again.size == board.size) == (FORMATS[kind].caveat(board) is None)


@pytest.mark.parametrize("kind", ["rle", "life106", "mc"])
def test_cells_at_opposite_limits_of_the_plane(kind):
    cells = {(-(2**62), -(2**62)), (2**62, -(2**62)), (2**62, 2**62)}
    assert live(loads(board_of(cells).dumps(kind))) == cells


def test_rle_is_spelt_as_usual_in_short_lines():
    assert loads("#N Glider\nbo$2bo$3o!").dumps("rle") == "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
    assert max(map(len, board_of(soup(1, 300, 9)).dumps("rle").splitlines())) == 70


@pytest.mark.parametrize("kind", ["rle", "cells", "mc"])
def test_name_author_and_comments_are_kept(kind):
    board = loads(loads("#N Ω <b>\n#O Someone\n#C x = 9, y = 9 [[1]] xs4_33 `o!`\nbo$2bo$3o!").dumps(kind))
    assert (board.name, board.author, board.comments) == ("Ω <b>", "Someone", ["x = 9, y = 9 [[1]] xs4_33 `o!`"])
    assert shape(board) == drawn(GLIDER)


@pytest.mark.parametrize(
    "text", [GLIDERS["kata"], GLIDERS["csv"], GLIDERS["digits"], "1\n2\ntrue false\n", "0\t1\n1\t1\n"]
)
def test_a_file_is_answered_in_its_own_spelling(text):
    assert loads(text).dumps() == text


def test_caveats_name_what_is_lost():
    board = board_of(drawn(GLIDER), "B36/S23:T9,9")
    assert (
        str(FORMATS["cells"].caveat(board)) == "Plaintext cannot keep the rule B36/S23 or the wrapping edges. RLE can."
    )
    assert [kind for kind in FORMATS if not FORMATS[kind].caveat(board)] == ["rle", "mc"]


def test_a_link_carries_a_small_board_and_notices_damage():
    board = board_of(drawn(GLIDER), "B36/S23:T9,9", 5)
    packed = link.packed(board)
    assert essence(loads(link.unpacked(packed))) == essence(board)
    with pytest.raises(PatternError, match="damaged"):
        link.unpacked(packed[:-3])
    with pytest.raises(PatternError, match="too large for a link"):
        link.packed(board_of(soup(1, 200, 200)))


@pytest.mark.skipif(not shutil.which("bgolly"), reason="Golly's bgolly is not installed")
@pytest.mark.parametrize(
    ("kind", "rule"),
    [("cells", "B3/S23"), ("life106", "B3/S23")]
    + [(kind, rule) for kind in ("rle", "mc") for rule in ("B36/S23", "B3/S23:T21,16", "B36/S23:P20,17")],
)
@pytest.mark.parametrize("generation", [0, 3])
def test_golly_runs_our_files_to_the_same_cells(kind, rule, generation, tmp_path):
    board = board_of(soup(5, 18, 13, (1, 2)) - {(x, 6) for x in range(20)}, rule, generation)
    board.about.name, board.about.comments = "Soup", ["A comment"]
    ours, theirs = tmp_path / "ours", tmp_path / "theirs.mc"
    ours.write_text(board.dumps(kind))
    expected = oracle(live(board), 20, board.rule, board.edges, board.size)
    start = generation if kind in ("rle", "mc") else 0
    command = ["bgolly", "-q", "-a", "HashLife", "-m", str(start + 20), "-o", theirs, ours]
    subprocess.run(command, check=True, capture_output=True)
    found = loads(theirs.read_bytes())
    assert (found.rule, found.edges, found.size) == (board.rule, board.edges, board.size)
    if kind == "cells":  # It has no coordinates.
        expected = moved(
            expected, found.bounds.x - min(x for x, _ in expected), found.bounds.y - min(y for _, y in expected)
        )
    assert live(found) == expected != set()
