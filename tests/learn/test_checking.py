"""Each mistake is written here as a student would write it, apart from the code that recognises it."""

import json
import subprocess
import sys

import numpy as np
import pytest

from lifeboard import PatternError, loads
from lifeboard.learn import checking
from lifeboard.life.quota import Quota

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
    return checking.check(start, answer, generations, edges, Quota())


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
    assert names(start, ".O.\n.O.\n...") == ["stopping at the edges of the file's rectangle"]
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
