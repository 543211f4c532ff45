import subprocess
import sys

import numpy as np
import pytest

import lifeboard
from lifeboard import PatternError, load, loads
from lifeboard.life.generations import parse_generations
from tests.support.oracle import GLIDER, drawn, live, moved


def test_the_public_members(tmp_path):
    (tmp_path / "glider").write_text("#N Glider\nbo$2bo$3o!")
    board = load(tmp_path / "glider")
    twin = board.copy()
    board.advance(np.int64(4))
    assert (board.generation, board.population, board.edges, board.size) == (4, 5, "infinite", None)
    assert (str(board.rule), board.bounds, board.warnings, board.name) == ("B3/S23", (1, 1, 3, 3), [], "Glider")
    assert board.cells().tolist() == [[2, 1], [3, 2], [1, 3], [2, 3], [3, 3]]
    assert (twin.generation, live(twin)) == (0, drawn(GLIDER))


def test_a_glider_reaches_generation_ten_to_the_twelve():
    board = loads("bo$2bo$3o!")
    board.advance(10**12)
    assert (board.generation, live(board)) == (10**12, moved(drawn(GLIDER), 10**12 // 4, 10**12 // 4))


@pytest.mark.parametrize(
    ("text", "edges", "size", "cells"),
    [
        ("#R -9 4\nx = 5, y = 4\n$bo!", "wrap", (5, 4), {(1, 1)}),
        ("x = 1, y = 1\n2bo!", "dead", (3, 1), {(2, 0)}),
        ("...\n.O.\n...", "dead", (3, 3), {(1, 1)}),
        ("#Life 1.06\n-5 7\n-4 9", "dead", (2, 3), {(0, 0), (1, 2)}),
        ("[M2]\n$..*$...*$\n4 0 0 0 1", "wrap", (2, 2), {(0, 0), (1, 1)}),
        ("[[0,0],[0,1]]", "wrap", (2, 2), {(1, 1)}),
        ("[[0,0],[0,1]]", "infinite", None, {(1, 1)}),
    ],
)
def test_with_other_edges_a_file_s_own_rectangle_is_the_board(text, edges, size, cells):
    board = loads(text, edges=edges)
    assert (board.edges, board.size, live(board)) == (edges, size, cells)


@pytest.mark.parametrize(
    "misuse",
    [
        lambda board: board.advance(-1),
        lambda board: board.advance(10**100 + 1),
        lambda board: board.paint([(0.5, 1)]),
        lambda board: board.paint([(2**70, 1)]),
        lambda board: board.paint(np.array([[2**63 + 1, 1]], np.uint64)),
        lambda board: board.paint([1, 2]),
        lambda board: board.dumps("docx"),
        lambda board: setattr(board, "rule", "B0/S/3"),
        lambda board: loads("o!", edges="round"),
        lambda board: loads("x = 9000, y = 1\no!", edges="dead"),
    ],
)
def test_misuse_is_refused_and_changes_nothing(misuse):
    board = loads("bo$2bo$3o!")
    with pytest.raises(PatternError):
        misuse(board)
    assert (board.generation, str(board.rule), live(board)) == (0, "B3/S23", drawn(GLIDER))


@pytest.mark.parametrize(
    ("text", "count"), [("0", 0), (" 1,000 ", 1000), ("10^12", 10**12), ("2**30", 2**30), ("3E4", 30_000)]
)
def test_counts_of_generations(text, count):
    assert parse_generations(text) == count


@pytest.mark.parametrize("text", ["", "-1", "1.5", "1,5", "ten", "9^999999999", "10^101", "9" * 5000])
def test_bad_counts_of_generations(text):
    with pytest.raises(PatternError):
        parse_generations(text)


def test_the_library_needs_no_flask_and_the_server_starts_without_numba():
    script = """if True:
        import sys, lifeboard
        assert "flask" not in sys.modules
        import lifeboard.cli, lifeboard.web.app
        assert "numba" not in sys.modules
    """
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    ("rule", "edges"), [(None, "dead"), (None, "wrap"), ("Wireworld", "klein"), ("/2/200", "dead"), (None, "infinite")]
)
def test_an_array_becomes_a_board_and_comes_back(rule, edges):
    states = np.random.default_rng(1).integers(4 if rule else 2, size=(70, 131)).T
    board = lifeboard.from_array(states, rule=rule, edges=edges)
    assert (np.asarray(board).tolist(), board.edges) == (states.tolist(), edges)
    assert board.cells().tolist() == np.argwhere(states)[:, ::-1].tolist()
    assert np.array(board, float).dtype == float


def test_an_array_s_board_runs_as_the_exercise_does():
    rows = (np.random.default_rng(2).random((9, 12)) < 0.4).tolist()
    (board := lifeboard.from_array(rows)).advance()
    lifeboard.game_of_life(rows)
    assert np.asarray(board).tolist() == rows


@pytest.mark.parametrize("rows", [[[0, 2]], [[0.5]], [[-1]], [[257]], [[np.nan]], [[1], [1, 0]], [1, 0], [["1"]], [[]]])
def test_an_array_that_is_no_board_is_refused(rows):
    with pytest.raises(PatternError):
        lifeboard.from_array(rows)


def test_an_empty_plane_is_an_empty_array_and_a_vast_one_is_refused():
    board = lifeboard.from_array([[0]], edges="infinite")
    assert np.asarray(board).shape == (0, 0)
    board.paint([(0, 0), (10**9, 10**9)])
    with pytest.raises(PatternError, match="past the limit"):
        np.asarray(board)


def test_pictures_open_as_the_board():
    board = lifeboard.from_array([[0, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]])
    for picture in board._repr_png_(), *map(board.dumps, ("png", "gif", "svg")):
        assert np.array_equal(lifeboard.loads(picture), board)
    assert board.dumps("svg").startswith("<svg")
