"""Each mistake is written here as a student would write it, apart from the code that recognises it."""

import json
import subprocess
import sys

import numpy as np
import pytest

from lifeboard import PatternError, loads
from lifeboard.learn import checking
from lifeboard.life.quota import Quota
from tests.support.english import english

START = (np.random.default_rng(4).random((7, 9)) < 0.45).astype(int).tolist()


def program(rows, in_place=False, wraps=False, minus_one=False, itself=False, diagonals=True, born=(3,), border=0):
    old = [list(row) for row in rows]
    new = old if in_place else [[0] * len(rows[0]) for _ in rows]
    for y in range(border, len(rows) - border):
        for x in range(border, len(rows[0]) - border):
            count = 0
            for near_y in y - 1, y, y + 1:
                for near_x in x - 1, x, x + 1:
                    if ((near_x, near_y) == (x, y) and not itself) or (near_x != x and near_y != y and not diagonals):
                        continue
                    if wraps:
                        count += old[near_y % len(rows)][near_x % len(rows[0])]
                    elif (minus_one or min(near_x, near_y) >= 0) and near_y < len(rows) and near_x < len(rows[0]):
                        count += old[near_y][near_x]
            new[y][x] = int(count in ((2, 3) if old[y][x] else born))
    return new


def check(start, answer, generations=1, edges=None):
    return english(checking.check(start, answer, generations, edges, Quota()))


def names(start, answer, *arguments):
    report = check(*(text if isinstance(text, str) else json.dumps(text) for text in (start, answer)), *arguments)
    return report.is_right or [mistake.name for mistake in report.mistakes]


@pytest.mark.parametrize("generations", [1, 2])
@pytest.mark.parametrize(
    ("options", "name"),
    [
        ({"in_place": True}, "updating in place without keeping the old state"),
        ({"wraps": True}, "wrapping the edges"),
        ({"minus_one": True}, "index −1 wrapping two sides"),
        ({"itself": True}, "counting the cell itself"),
        ({"diagonals": False}, "skipping diagonals"),
        ({"born": (2, 3)}, "birth on two"),
        ({"born": (2,)}, "birth on two, no birth on three"),
        ({"born": ()}, "never giving birth"),
        ({"border": 1}, "a border left dead"),
    ],
)
def test_each_mistake_is_named(options, name, generations):
    answer = START
    for _ in range(generations):
        answer = program(answer, **options)
    assert names(START, answer, generations) == [name]


def test_the_rest():
    right = program(START)
    assert (names(START, right), names(START, program(START, wraps=True), 1, "wrap"), names(START, START, 0)) == (
        True,
    ) * 3
    assert names(START, right, 1, "wrap") == ["not wrapping the edges"]
    assert names(START, np.transpose(right).tolist()) == ["rows and columns swapped"]
    assert (names(START, START), names(START, program(right))) == (["a generation too few"], ["a generation too many"])
    assert names([[0, 0, 0], [1, 1, 1], [0, 0, 0]], [[0, 0, 0], [1, 1, 1], [0, 0, 0]]) == [
        "a border left as it was",
        "rows and columns swapped",
        "a generation too few",
        "a generation too many",
    ]


def test_differences_have_their_reasons_and_no_mistake_is_said_so():
    report = check("[[0,0,0],[1,1,1],[0,0,0]]", "[[0,0,1],[0,1,0],[0,1,0]]")
    assert report.differences == [
        "Row 0, column 1 should be alive. It was dead, with 3 live neighbours: is born, by reproduction.",
        "Row 0, column 2 should be dead. It was dead, with 2 live neighbours: stays dead.",
    ]
    assert report.notes == ["No known mistake gives exactly this output."]
    assert (
        "2 rows of 3, but the start has 3 rows of 3" in check("[[0,0,0],[0,0,0],[0,0,0]]", "[[0,0,0],[0,0,0]]").summary
    )
    with pytest.raises(PatternError, match="The answer cannot be read"):
        check("o$o!", "[[0, 1], [2]]")


@pytest.mark.parametrize("edges", [None, "dead", "wrap"])
@pytest.mark.parametrize(
    "start", [json.dumps(START), "#CXRLE Pos=-7,9\nx = 5, y = 5\nbo$2bo$3o!", ".....\n..O..\n...O.\n.OOO.\n....."]
)
def test_our_own_output_is_right_in_any_format(start, edges):
    board = loads(start, edges=edges)
    board.advance(3)
    for kind in ["rle", "cells", "json", "grid"] if board.size else ["rle", "cells", "life106", "mc"]:
        assert (kind, names(start, board.dumps(kind), 3, edges)) == (kind, True)


@pytest.mark.parametrize(
    "answer", ["---\nX-X\n-XX\n-X-\n", "Generation 1:\r\n000\r\n101\r\n011\r\n010", "...\n#.#\n.##\n.#."]
)
def test_an_answer_may_be_printed_bare_and_then_has_a_size(answer):
    start = "4\n3\n-X-\n--X\nXXX\n---"
    assert names(start, answer) is True
    assert "rows of" in check("[[1,1,0,0],[1,1,0,0],[0,0,0,0]]", "OO.\nOO.\n...\n...").summary


def test_a_start_on_the_plane():
    start = "OOO\n...\n..."
    assert names(start, ".O.\n.O.\n...", 1, "infinite") == ["stopping at the edges of the file's rectangle"]
    assert names(start, ".O.\n.O.\n...", 1, "dead") is True
    assert "never giving birth" in names(start, ".O.\n...\n...")
    assert not check("#Life 1.06\n0 0\n1 0\n2 0", "#Life 1.06\n0 0\n0 1\n0 2").is_right


@pytest.mark.parametrize(
    ("answer", "status", "words"),
    [(program(START), 0, "Right"), (program(START, minus_one=True), 1, "index -1 wrapping two sides"), ("?", 2, "")],
)
def test_the_command(tmp_path, answer, status, words):
    (tmp_path / "start").write_text(json.dumps(START))
    command = [sys.executable, "-m", "lifeboard", "check", tmp_path / "start", "-"]
    result = subprocess.run(command, input=json.dumps(answer), capture_output=True, text=True, timeout=90)
    assert (result.returncode, words in result.stdout, bool(result.stderr)) == (status, True, status == 2)


def test_rows_that_are_all_hashes_are_cells_and_not_comments():
    assert loads("###\n...\n###\n...").population == 6
    assert names("#.#\n...\n##.\n#..", "###\n...\n###\n...", 1, "wrap") is True


def printed(rows, signs):
    return "".join("".join(signs[cell] for cell in row) + "\n" for row in rows)


@pytest.mark.parametrize("signs", [".*", ".O", ".#", "01", "-X", "OX", "XO", "⬜⬛", "⬛⬜"])
@pytest.mark.parametrize("generations", [1, 2])
def test_the_signs_do_not_decide_the_verdict(signs, generations):
    dead, wrong, plane = START, START, np.pad(START, 3).tolist()
    for _ in range(generations):
        dead, wrong, plane = program(dead), program(wrong, in_place=True), program(plane)
    start, (ys, xs) = printed(START, signs), np.nonzero(plane)
    cropped = np.array(plane)[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1]
    for answer, edges in (dead, "dead edges"), (plane, "the infinite plane"), (cropped, "the infinite plane"):
        assert check(start, printed(answer, signs), generations).summary.endswith(f"It is right for {edges}.")
    assert names(start, printed(wrong, signs), generations) == ["updating in place without keeping the old state"]
    assert not check(start, printed(dead, signs[::-1]), generations).is_right
    assert not check(start, printed(plane, signs), generations, "dead").is_right
    assert not check(start, printed(dead, signs), generations, "infinite").is_right


@pytest.mark.parametrize("signs", [".*", "01"])
def test_a_run_on_the_plane_may_grow(signs):
    start, later = [[1, 1, 1], [0, 0, 0], [0, 0, 0]], np.pad([[1], [1], [1]], ((0, 3), (2, 3)))
    assert names(printed(start, signs), f"{printed(start, signs)}\n{printed(later, signs)}") is True


def test_edges_that_the_start_s_file_gives_are_chosen_ones():
    assert names("x = 3, y = 1, rule = B3/S23:P3,1\n3o!", "#Life 1.06\n1 -1\n1 0\n1 1") is not True


def test_a_report_has_no_row_before_the_first_and_counts_one_row():
    assert "Row -" not in "".join(check("***\n...\n...", "...\n.*.\n...", 1, "infinite").differences)
    assert "has 1 row of 3, but" in check("[[0,0,0],[1,1,1],[0,0,0]]", "[[0,1,0]]").summary


CLEARS = "\x1b[H\x1b[2J", "\x1b[2J\x1b[1;1H", "\x1b[H\x1b[J\n", "\x1bc", "\x1b[3J\x1b[H\x1b[2J", "\f", "\x1b[7A"
PAINTS = [
    ".#",
    " #",
    ("\x1b[2m.\x1b[0m", "\x1b[1;32m#\x1b(B\x1b[m"),
    ("\x1b[31m0 \x1b[0m", "\x1b[38;5;46m1 \x1b[0m"),
    ("\x1b[90m■", "\x1b[38;2;0;255;0m■"),
    ("\x1b[31mO\x1b[39m", "\x1b[32mO\x1b[39m"),
    ("  ", "\x1b[42m  \x1b[0m"),
]


@pytest.mark.parametrize("clear", CLEARS)
@pytest.mark.parametrize("signs", PAINTS)
def test_terminal_codes_cost_no_row_and_colours_may_be_the_signs(clear, signs):
    run = [START, program(START), program(program(START))]
    text = "\x1b[?25l" + "".join(clear + printed(rows, signs) for rows in run) + "\x1b[?25h"
    report = check(json.dumps(START), text, 2)
    assert (report.is_right, "has 3 boards" in " ".join(report.notes)) == (True, True)


def test_a_cursor_may_place_each_live_cell():
    cells = "".join(f"\x1b[{y + 1};{x + 1}H#" for y, x in np.argwhere(program(START)))
    assert names(START, f"\x1b[2J{cells}") is True


def test_live_cells_in_two_colours_are_all_alive():
    assert loads(" \x1b[32m#\x1b[0m \n  #\n##\x1b[32m#\x1b[0m\n").population == 5
