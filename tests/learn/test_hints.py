"""Right programs are given one mistake each. The hint must name that mistake, or none."""

import pytest

from lifeboard.learn.marking.task import Task
from tests.support.marking import marked
from tests.support.programs import MARKS

COUNTING = """\
            for dr in range(-1, 2):
                for dc in range(-1, 2):
                    y, x = r + dr, c + dc
                    if dr != 0 or dc != 0:
                        if 0 <= y < rows and 0 <= x < columns:
                            n += {}
"""
LOOPS = """\
    for r in range(rows):
        for c in range(columns):
            n = 0
"""
START = "def game_of_life(board):\n    rows, columns = len(board), len(board[0])\n"
NEW = "[[0] * columns for _ in range(rows)]"
LIVES = "            if n == 3 or (n == 2 and board[r][c] == 1):\n"
FILLING = f"{START}    new = {NEW}\n{LOOPS}{COUNTING.format('board[y][x]')}{LIVES}                new[r][c] = 1\n"
RIGHT = {
    "returned": f"{FILLING}    return new\n",
    "copied back": f"{FILLING}    for row, new_row in zip(board, new):\n        row[:] = new_row\n",
    "two marks": f"""{START}{LOOPS}{COUNTING.format("abs(board[y][x]) == 1")}\
            if board[r][c] == 1 and (n < 2 or n > 3):
                board[r][c] = -1
            if board[r][c] == 0 and n == 3:
                board[r][c] = 2
    for row in board:
        for c in range(columns):
            row[c] = 1 if row[c] > 0 else 0
""",
    "large marks": f"""{START}{LOOPS}{COUNTING.format("board[y][x] % 2")}{LIVES}\
                board[r][c] += 500
    for row in board:
        for c in range(columns):
            row[c] //= 500
""",
}
NOT_RESET = "a count that is not reset"
EDITS = [
    ("range(-1, 2)", "range(-1, 1)", "never counting the neighbours below or to the right"),
    ("dr in range(-1, 2)", "dr in range(-1, 1)", "never counting the neighbours below"),
    ("dc in range(-1, 2)", "dc in range(-1, 1)", "never counting the neighbours to the right"),
    ("0 <= y", "0 < y", "never counting neighbours in the first row"),
    ("0 <= x", "0 < x", "never counting neighbours in the first column"),
    ("0 <= ", "0 < ", "never counting neighbours in the first row or column"),
    ("y < rows", "y < rows - 1", "never counting neighbours in the last row"),
    ("x < columns", "x < columns - 1", "never counting neighbours in the last column"),
    ("0 or dc", "0 and dc", "counting only the diagonals"),
    ("dr != 0 or dc != 0", "True", "counting the cell itself"),
    ("0 <= ", "", "index −1 wrapping two sides"),
    (LOOPS, "    n = 0\n" + LOOPS.replace("n = 0", "pass"), NOT_RESET),
    (LOOPS, "    for r in range(rows):\n        n = 0\n        for c in range(columns):\n", NOT_RESET),
    (NEW, "[[0] * columns] * rows", "rows that are all one list"),
    ("abs(board[y][x]) == 1", "board[y][x]", "adding up marks as if they were cells"),
    ("board[y][x] % 2", "board[y][x]", "adding up marks as if they were cells"),
    ("abs(board[y][x]) == 1", "board[y][x] == 1", "not counting a neighbour that is marked to die"),
    ("abs(board[y][x]) == 1", "board[y][x] > 0", "counting marks as the cells' new states"),
    ("row[c] > 0", "row[c] != 0", "turning a mark into the wrong state"),
    ("row[c] > 0", "abs(row[c]) == 1", "turning a mark into the wrong state"),
    ("1 if row[c] > 0 else 0", "max(row[c], 0)", "marks left in the board"),
    ("row[c] = 1 if", "row[c] == 1 if", "marks left in the board"),
    ("    for row in board:", "    return\n    for row in board:", "no second pass"),
    ("1 if row[c] > 0 else 0", "'#' if row[c] > 0 else ' '", "characters in place of 0 and 1"),
    ("n > 3", "n > 4", "survival on four"),
    # No known mistake is one of these, though some act like a wrong rule, or like another mistake on one board.
    ("n = 0", "n = 1", None),
    ("n += ", "n = ", None),
    ("n += ", "n -= ", None),
    ("c + dc", "c + dr", None),
    ("for r in range(rows):", "for r in range(1, rows):", None),
    ("    return new", "    return board[:]", None),
]


@pytest.mark.parametrize("name", RIGHT)
def test_the_programs_are_right_before_they_are_changed(name):
    assert marked(RIGHT[name], Task(in_place="marks" in name))[0].verdict == "Right"


@pytest.mark.parametrize(("right", "wrong", "mistake"), EDITS, ids=range(len(EDITS)))
def test_the_mistake_that_is_named_is_the_one_that_was_made(right, wrong, mistake):
    markings = [marked(source.replace(right, wrong))[0] for source in RIGHT.values() if right in source]
    named = {(marking.verdict, *(one.name for one in marking.mistakes)) for marking in markings}
    assert named == {("Wrong", mistake) if mistake else ("Wrong",)}


@pytest.mark.parametrize("mark", ["+= 500", "-= 500", "+= 0.5", "= -(board[r][c] + 2 ** 40)"])
def test_marks_that_python_makes_an_object_for_are_in_place(mark):
    source = RIGHT["large marks"].replace("+= 500", mark).replace("//= 500", "= int(row[c] not in (0, 1))")
    assert marked(source.replace("board[y][x] % 2", "int(board[y][x]) % 2"))[0].verdict == "Right"


def test_a_function_that_insists_on_plain_lists_is_measured_on_them():
    assert marked(MARKS.replace("    rows,", "    assert type(board) is list\n    rows,"))[0].verdict == "Right"


def test_two_mistakes_in_a_task_that_forbids_a_copy_are_not_told_to_make_one():
    counting = COUNTING.format("board[y][x]").replace("0 <= ", "")
    writing = "            board[r][c] = int(n == 3 or (n == 2 and board[r][c] == 1))\n"
    (mistake,) = marked(f"{START}{LOOPS}{counting}{writing}")[0].mistakes
    assert "together with" in mistake.name
    assert ("in a copy" in mistake.advice, "Mark a cell" in mistake.advice) == (False, True)
