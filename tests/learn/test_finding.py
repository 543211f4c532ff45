"""The function is found whatever it is called, and the script round it does not decide the verdict."""

import textwrap

import pytest

from lifeboard.learn.marking.task import Task
from tests.support.marking import LoadedProgram, marked
from tests.support.programs import ARRAY_IN_PLACE, COUNT, MARKS, NEW_BOARD, WITH_ARRAYS, WRONG

STEP = MARKS.replace("game_of_life", "weiter")
METHOD = textwrap.indent(STEP.replace("(board):", "(self, board):"), "    ")
DISTRACTIONS = """
SIZE = 3
def show(board):
    print(*board)
def blank(size):
    return [[0] * size for _ in range(size)]
def duplicate(board):
    return [row[:] for row in board]
def resize(size):
    global SIZE
    SIZE = size
def run(board):
    while True:
        weiter(board)
"""
HOLDER = f"""{COUNT}
class World:
    def __init__(self, rows):
        self.rows = [list(row) for row in rows]
    def show(self):
        print(self.rows)
    def go(self):
        board = self.rows
        self.rows = {NEW_BOARD}
"""
CALLS_SIBLING = METHOD + "    def gameOfLife(self, board):\n        self.weiter(board)\n"
FOUND = {
    "among others": (STEP.replace("n == 3", "n == SIZE") + DISTRACTIONS, "Right", "weiter"),
    "wrong among others": (DISTRACTIONS + STEP.replace("n > 3", "n > 4"), "Wrong", "weiter"),
    "failing among others": (STEP.replace("0 <= x < columns", "True") + DISTRACTIONS, "Error", "weiter"),
    "any class": (f"class Dish:\n{METHOD}", "Right", "Dish.weiter"),
    "a class with arguments": (f"class A:\n    def __init__(self, w, h): pass\n{METHOD}", "Right", "A.weiter"),
    "a static method": ("class A:\n  @staticmethod\n" + textwrap.indent(STEP, "  "), "Right", "A.weiter"),
    "a method with no self": ("class A:\n" + textwrap.indent(STEP, "  "), "Right", "A.weiter"),
    "an inner class": ("class A:\n  class B:\n" + textwrap.indent(METHOD, "  "), "Right", "A.B.weiter"),
    "a class that holds the board": (HOLDER, "Not in place", "World.go"),
    "indented methods with no class": (f"# Mine\n{CALLS_SIBLING}", "Right", "gameOfLife was marked, and not weiter"),
    "a lambda": (f"{COUNT}\ntick = lambda board: {NEW_BOARD}", "Not in place", "tick"),
    "the one that writes": (
        f"{COUNT}{STEP}def new(board): return {NEW_BOARD}",
        "Right",
        "weiter was marked, and not new",
    ),
    "the exercise's name": (STEP + WRONG["survival on four"], "Wrong", "game_of_life was marked, and not weiter"),
    "a right helper that is misused": (
        f"{COUNT}def new(board): return {NEW_BOARD}\ndef game_of_life(board): board = new(board)",
        "Wrong",
        "game_of_life was marked, and not new",
    ),
    "an array": (WITH_ARRAYS, "Not in place", "evolve"),
    "an array in place": (ARRAY_IN_PLACE.replace("game_of_life", "go"), "Right", "go"),
}


@pytest.mark.parametrize("name", FOUND)
def test_the_function_is_found_and_named(name):
    source, verdict, said = FOUND[name]
    marking, _ = marked(source)
    assert marking.verdict == verdict
    assert marking.remarks[0].startswith(f"The function {said}")


def test_a_file_with_no_such_function_has_its_own_listed():
    marking, _ = marked(f"{COUNT}def show(board): print(board)\nclass Dish:\n  def fill(self, a, b): pass")
    assert marking.verdict == "Error"
    assert marking.summary.endswith(
        "has around(board, r, c, alive), fate(board, r, c), show(board), Dish.fill(self, a, b)."
    )


@pytest.mark.parametrize(
    ("script", "remark"),
    [
        (
            "import no_windows, operator\nclass Dot(no_windows.Sprite): pass\noperator.add",
            "No module named 'no_windows'",
        ),
        ("from no_plots.pyplot import *", "No module named 'no_plots'"),
        ("size = int(input('Size? '))\nprint(size)", "It waits for input()"),
        ("game_of_life(None)", "TypeError"),
        ("raise SystemExit", "SystemExit"),
        ("import time\nwhile True:\n  game_of_life([[1]])\n  time.sleep(60)", "a loop that never ends"),
        ("while True:\n  try:\n    size = int(input())\n    break\n  except:\n    pass", "a loop that never ends"),
    ],
)
def test_a_script_that_fails_is_remarked_on_once_and_not_marked(script, remark):
    marking, _ = marked(f"{MARKS}\n{script}")
    assert (marking.verdict, [remark in one for one in marking.remarks]) == ("Right", [True])


def test_a_table_that_a_script_builds_is_there_for_the_function():
    table = "ALIVE = []\nfor mark in 1, 3:\n  ALIVE.append(mark)\n"
    assert marked(f"input()\n{table}{MARKS.replace('(1, 3)', 'ALIVE')}")[0].verdict == "Right"


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [
        (MARKS.replace("range", "xrange"), 3, "written for Python 2"),
        (f"{MARKS}print 'done'", 17, "written for Python 2"),
        (MARKS.replace("!=", "<>"), 8, "written for Python 2"),
        (f"// By me\n// Today\n{MARKS}", 1, "a comment with // in place of #"),
        (MARKS.replace("n = 0", "n = 0 // the live ones"), 5, "a comment with // in place of #"),
        (MARKS.replace("n = 0", "n = 0 // neighbours"), 5, "a comment with // in place of #"),
        (MARKS.replace("n = 0", "n = = 0 // 2"), 5, None),
        (MARKS.replace("n = 0", "n = max(0 // 2"), 5, None),
        ("from no_maths import blur\ndef game_of_life(board): blur(board)", 1, "a library that is not here"),
        (f"import no_speed\n@no_speed.jit\n{MARKS}", 1, "a library that is not here"),
        ("ROWS = int(input())\n" + MARKS.replace("= len(board),", "= ROWS,"), 1, "waiting for input()"),
    ],
)
def test_the_cause_of_an_error_is_named(source, line, cause):
    marking, _ = marked(source)
    assert (marking.verdict, marking.line, marking.remarks) == ("Error", line, [])
    assert [mistake.name for mistake in marking.mistakes] == ([cause] if cause else [])


@pytest.mark.parametrize("importing", ["from rules import fate", "from .rules import *", "from kit.rules import fate"])
def test_a_helper_module_is_imported_without_its_script(importing):
    source, name = f"{importing}\ndef tick(board): return {NEW_BOARD}", importing.split()[1].strip(".")
    assert marked(source, Task(in_place=False), {name: f"import no_windows\n{COUNT}"})[0].verdict == "Right"
    marking, _ = marked(source, helpers={name: COUNT.replace("y < len(board)", "y")})
    assert (marking.line, marking.summary.endswith("rules.py, line 7)")) == (2, True)


def test_a_notebook_s_cell_that_is_not_python_is_skipped():
    marking, _ = marked(f"# %% Cell 1\nwhat is this?\n\n# %% Cell 2\n{MARKS}")
    assert (marking.verdict, "at line 2" in marking.remarks[0]) == ("Right", True)
    marking, _ = marked(f"# %% Cell 1\n1\n\n# %% Cell 2\n{MARKS.replace('n = 0', 'n = = 0')}")
    assert (marking.verdict, marking.line) == ("Error", 9)


def test_an_array_s_marks_show_in_a_trace():
    steps = LoadedProgram(ARRAY_IN_PLACE).ask("trace", [[1]])["value"]["steps"]
    assert [step["rows"] for step in steps if step["rows"]] == [[[3]], [[0]]]


OF_FIXED_SIZE = "ROWS, COLS = 30, 40\n" + MARKS.replace("len(board[0])", "COLS").replace("len(board)", "ROWS")


@pytest.mark.parametrize(("limit", "verdict"), [("n > 3", "Right"), ("n > 4", "Wrong")])
def test_a_size_that_the_script_keeps_in_globals_is_set_to_each_boards(limit, verdict):
    marking, _ = marked(OF_FIXED_SIZE.replace("n > 3", limit))
    assert marking.verdict == verdict
    assert marking.remarks == ["These were set to the size of each test board: ROWS, COLS."]


def test_sizes_that_the_function_does_not_read_are_left_alone():
    marking, _ = marked(f"WIDTH, HEIGHT = 800, 600\n{MARKS.replace('n > 3', 'n > 4')}")
    assert (marking.verdict, marking.remarks) == ("Wrong", [])
