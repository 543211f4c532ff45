"""Boards are printed in combinations of styles, and read back."""

import json
import random

import numpy as np
import pytest

from lifeboard import PatternError, loads
from lifeboard.formats.printouts import printed_boards
from lifeboard.life.quota import Quota
from tests.formats.test_reading import GLIDERS, shape
from tests.support.oracle import GLIDER, drawn, live

SIGNS = [
    *[".#", ".O", ".*", "-X", "-+", "_@", "·█", "01", ".0", "□■", "⬜⬛", "░▓", "○●", "FT", "DA", ".A", "0X"],
    *(" x", " #", " *", " █"),
    ("⬜\ufe0f", "⬛\ufe0f"),
    ("◻\ufe0f", "🟩"),
]
WORDS = ("False", "True"), ("false", "true"), ("0.0", "1.0"), ("dead", "alive")


def framed(rows, corners, across, bar):
    rule = across * len(rows[0])
    return [corners[0] + rule + corners[1], *(bar + row + bar for row in rows), corners[2] + rule + corners[3]]


def ruled(cells):
    rule = "+---" * len(cells[0]) + "+"
    return [rule, *(line for row in cells for line in ("| " + " | ".join(row) + " |", rule))]


def joined(cells, between=""):
    return [between.join(row) for row in cells]


def numbered(cells, between):
    heading = between.join([" ", *map(str, range(len(cells[0])))])
    return [heading, *(f"{y}{between}{row}" for y, row in enumerate(joined(cells, between)))]


SIGN_STYLES = {
    "plain": joined,
    "spaced": lambda cells: joined(cells, " "),
    "a space after each": lambda cells: [row + " " for row in joined(cells, " ")],
    "frame": lambda cells: framed(joined(cells), "++++", "-", "|"),
    "box": lambda cells: framed(joined(cells), "┌┐└┘", "─", "│"),
    "double box": lambda cells: framed([f" {row} " for row in joined(cells, " ")], "╔╗╚╝", "═", "║"),
    "bracketed cells": lambda cells: [f"[{row}]" for row in joined(cells, "][")],
    "quoted": lambda cells: [f'"{row}",' for row in joined(cells)],
    "list of strings": lambda cells: [json.dumps(joined(cells), ensure_ascii=False)],
    "colons": lambda cells: [f"{y}: {row}" for y, row in enumerate(joined(cells))],
    "numbered": lambda cells: numbered(cells, " "),
}
STYLES = {
    "commas": lambda cells: joined(cells, ","),
    "tabs": lambda cells: joined(cells, "\t"),
    "ruled": ruled,
    "table": lambda cells: numbered(cells, ","),
    "Python": lambda cells: [f"board = {cells}"],
    "list per line": lambda cells: list(map(str, cells)),
    "NumPy": lambda cells: str(np.array(cells)).split("\n"),
    "Java": lambda cells: ["[[" + "], [".join(joined(cells, ", ")) + "]]"],
    "C": lambda cells: ["int b[9][9] = {", *(f"  {{{row}}}," for row in joined(cells, ", ")), "};"],
}


def printing(seed, count):
    """Random boards, and a text of them. Each has a live cell in every row, and two side by side."""
    chance = random.Random(seed)
    signs = chance.choice([*SIGNS, *WORDS])
    styles = STYLES | ({"spaced": SIGN_STYLES["spaced"]} if signs in WORDS else SIGN_STYLES)
    style = chance.choice([name for name in styles if not (signs[0] == " " and name in ("Java", "C"))])
    boards = np.random.default_rng(seed).integers(2, size=(count, chance.randint(3, 9), chance.randint(4, 9)))
    boards[:, :, 1], boards[:, 0, 2], boards[:, 1, 2] = 1, 1, 0
    heading = chance.choice(["", "Generation {}:\n", "--- Step {} ---\n", "t={}\n"])
    texts = [
        heading.format(number) + "\n".join(styles[style]([[signs[cell] for cell in row] for row in board])) + "\n"
        for number, board in enumerate(boards)
    ]
    text = chance.choice(["", "My Life program\n"]) + "\n".join(texts) + chance.choice(["", "\n", "Press Enter.\n"])
    return boards, text, bool(heading)


def alive_in(text, size=None):
    return [(board.rows != board.dead).astype(int).tolist() for board in printed_boards(text, Quota(), size)]


@pytest.mark.parametrize("first_seed", range(0, 1500, 500))
def test_a_board_opens_however_it_was_printed(first_seed):
    for seed in range(first_seed, first_seed + 500):
        (cells,), text, _ = printing(seed, 1)
        board = loads(text.replace("\n", "\r\n" if seed % 2 else "\n"))
        assert live(board) == {(x, y) for y, x in np.argwhere(cells).tolist()}, text
        assert board.size in (None, cells.shape[::-1]), text


@pytest.mark.parametrize("count", [1, 3])
def test_every_board_of_a_run_is_found(count):
    for seed in range(700):
        boards, text, has_headings = printing(seed, count)
        assert alive_in(text, boards.shape[:0:-1]) == boards.tolist(), text
        generations = [board.generation for board in printed_boards(text, Quota(), boards.shape[:0:-1])]
        assert generations == [number if has_headings else None for number in range(count)], text


@pytest.mark.parametrize(
    ("text", "size", "boards"),
    [
        ("\nx x\n xx\n", (4, 4), ["0000 1010 0110 0000"]),
        ("   \nxxx\n   \n\n x \n x \n x \n", (3, 3), ["000 111 000", "010 010 010"]),
        ("\nxxx\n\n\n x\n x\n x\n", (3, 3), ["000 111 000", "010 010 010"]),
        ("Step 1\n\n***\n\nStep 2\n *\n *\n *\n", (3, 3), ["000 111 000", "010 010 010"]),
        ("  \n  \n", (2, 2), ["00 00"]),
        ("Step 1\nx \n  \nStep 2\n  \n  \n", (2, 2), ["10 00", "00 00"]),
        ("   | x |   \n   | x |   \n", (3, 2), ["010 010"]),
        ("01\n11\n10\n00\n", (2, 2), ["01 11", "10 00"]),
        (".#.\n..#\n#..\n...\n", (3, 2), ["010 001", "100 000"]),
        ("010\n\n000\n", (3, 1), ["010", "000"]),
        ("1\n1\n0\n", (1, 3), ["1 1 0"]),
        ("██  \n  ██\n", (2, 2), ["10 01"]),
        ("##..\n..##\n", (2, 2), ["10 01"]),
        ("██ ░░\n░░ ██\n", None, ["10 01"]),
        ("0,1,\n1,0,\n", (3, 2), ["010 100"]),
        ("0,1,\n1,0,\n", (2, 2), ["01 10"]),
        ("010\n001\n-----\n111\n000\n", None, ["010 001", "111 000"]),
    ],
)
def test_what_the_expected_size_settles(text, size, boards):
    assert alive_in(text, size) == [[list(map(int, row)) for row in board.split()] for board in boards]


@pytest.mark.parametrize(
    "text", ["0 1 2\n3 0 1\n-1 0 0", "2110\n3010\n0000", "[[0,2],[3,1],[1,1]]", "2 3\n0 1\n1 2", "0 1 1\n1 0 0\n2 0 0"]
)
def test_marks_are_returned_as_they_are(text):
    rows = json.loads(text) if "[" in text else [row.split() if " " in row else row for row in text.split("\n")]
    (board,) = printed_boards(text, Quota(), (len(rows[0]), len(rows)))
    assert np.array(board.signs)[board.rows].tolist() == [list(map(str, row)) for row in rows]
    assert board.signs[board.dead] == "0"


@pytest.mark.parametrize(("text", "dead"), [("OX\nXX", None), ("oO\nOO", None), ("11\n11", 1), ("..\n..", 0)])
def test_the_dead_sign(text, dead):
    assert printed_boards(text, Quota(), (2, 2))[0].dead == dead


@pytest.mark.parametrize(
    "text",
    [
        *(GLIDERS[kind] for kind in ("rle", "bare rle", "cells", "life 1.05", "life 1.06", "macrocell")),
        *("xq4_153", "{(0, 1), (2, 2)}", "4 5\n0 1\n2 2", ".O\n..O\nOOO", "OOO", "hello world", ""),
    ],
)
def test_other_formats_are_not_printed_boards(text):
    assert printed_boards(text, Quota(), (3, 3)) == []


@pytest.mark.parametrize(
    ("text", "cells", "size", "warning"),
    [
        ("x\n x\n", {(0, 0), (1, 1)}, (2, 2), "Empty cells"),
        ("     \n  x  \n  x  \n     \n", {(2, 1), (2, 2)}, (5, 4), ""),
        ("!Name: a\n *\n  *\n***", drawn(GLIDER), (3, 3), "Empty cells"),
        ("0,1,\n1,0,\n", {(1, 0), (0, 1)}, (2, 2), "empty cells at the sides"),
        (";;\nx;;\n;;\n", {(0, 1)}, (3, 3), ""),
        ("1,1\n,1\n", {(0, 0), (1, 0), (1, 1)}, (2, 2), ""),
        ("1,1,\n,1,\n", {(0, 0), (1, 0), (1, 1)}, (3, 2), ""),
        (".*.\n..*\n***\n\n...\n*.*\n.**\n", drawn(GLIDER), (3, 3), "Another starts on line 5"),
        ("⬜⬛\n⬛⬛", {(1, 0), (0, 1), (1, 1)}, (2, 2), "'⬜' was taken"),
        ("4 5\n0 1\n3 4\n", {(1, 0), (4, 3)}, (5, 4), "first number was taken for the row"),
        ("4\n5\n2\n0 1\n3 4\n", {(1, 0), (4, 3)}, (5, 4), "4 rows of 5"),
        ("2\n1  2\n7  3\n", {(2, 1), (3, 7)}, None, "first number was taken for the row"),
        ("x,y\n0,5\n-2,1\n", {(0, 5), (-2, 1)}, None, "first number was taken for the column"),
        ("cells = {(1, 0), (1, 1)}", {(1, 0), (1, 1)}, None, "second for the row"),
        ("[[1, 0], [2, 1], [0, 2]]", {(1, 0), (2, 1), (0, 2)}, None, "second for the row"),
    ],
)
def test_what_opens_and_what_is_said(text, cells, size, warning):
    board = loads(text)
    assert (live(board), board.size) == (cells, size)
    assert warning in "".join(board.warnings)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Hello\n🟥🟩\n🟩🟩", "Line 2: Either .* dead"),
        ("oOo\nOOo", "Line 1: Either .* dead"),
        ("XXX\nX--\n-X", "Line 3: Row 3 has 2 cells"),
        ("-X-\n-X?\n-X-", "Line 2: '.' is a third sign"),
        ("010\n021\n111", "Line 2: '2' is not a cell"),
        ("3\n1 2\n7 3\n", "Line 1: .*3 cells, but 2 follow"),
        ("1 2\n7 3\n8 8\n9 z\n", "Line 4: .*not a pair"),
    ],
)
def test_a_refusal_names_the_cause_and_the_line(text, cause):
    with pytest.raises(PatternError, match=cause):
        loads(text)


@pytest.mark.parametrize("dtype", [int, float, bool])
def test_numpy_s_wrapped_rows(dtype):
    cells = np.zeros((3, 50), dtype)
    cells[:, :3] = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
    assert shape(loads(str(cells))) == shape(loads(repr(cells))) == drawn(GLIDER)


def test_a_row_of_tildes_is_cells_and_not_a_fence():
    assert loads("~~~~~\n~@@@~\n~~~~~\n~~@~~").cells().tolist() == [[1, 1], [2, 1], [3, 1], [2, 3]]
