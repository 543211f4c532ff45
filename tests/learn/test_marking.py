import ast
import copy
import random

import pytest

from lifeboard import game_of_life, loads
from lifeboard.errors import PatternError
from lifeboard.learn.marking import hints, marker
from lifeboard.learn.marking.messages import BatchResult
from lifeboard.learn.marking.preview import cells_to_preview, preview
from lifeboard.learn.marking.task import Task
from tests.support.english import english
from tests.support.marking import LoadedProgram, marked
from tests.support.programs import COUNT, MARKS, NEW_BOARD, NOT_IN_PLACE, RIGHT, WITH_A_BUFFER, WRONG

OTHER_OPERATORS = {
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.Eq: ast.GtE,
    ast.NotEq: ast.Lt,
    ast.In: ast.NotIn,
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.And: ast.Or,
    ast.Or: ast.And,
    ast.BitAnd: ast.BitOr,
}
OTHER_NAMES = {"rows": "columns", "r": "c", "x": "y", "m": "n", "i": "j", "min": "max"}
OTHER_NAMES |= {other: name for name, other in OTHER_NAMES.items()}


@pytest.mark.parametrize("name", [*RIGHT, *WITH_A_BUFFER])
def test_a_right_program_is_right_and_a_buffer_gets_a_note(name):
    marking, _ = marked((RIGHT | WITH_A_BUFFER)[name])
    assert (marking.verdict, str(marking.brief)) == ("Right", "Right")
    if name == "marks" or name in WITH_A_BUFFER:
        assert any("a spare row" in note for note in marking.notes) == (name in WITH_A_BUFFER)


@pytest.mark.parametrize("name", NOT_IN_PLACE)
def test_right_cells_from_a_copy_are_not_in_place(name):
    marking, _ = marked(NOT_IN_PLACE[name])
    small, large = marking.memory
    assert (marking.verdict, "returned" in marking.summary) == ("Not in place", name == "returned")
    assert (small.side, large.side) == (8, 64)
    assert large.extra_bytes > small.extra_bytes + 1000


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_program_has_its_mistake_named(name):
    marking, _ = marked(WRONG[name])
    assert (marking.verdict, [mistake.name for mistake in marking.mistakes]) == ("Wrong", [name])
    assert marking.example.got != marking.example.expected == stepped(marking.example.before)


def test_the_failing_board_is_the_smallest_and_its_cell_has_a_reason():
    example = marked(WRONG["survival on four"])[0].example
    assert (len(example.before) * len(example.before[0]), sum(map(sum, example.before))) == (6, 5)
    assert "should be 0, not 1. It was alive, with 4 live neighbours: dies of over-population." in example.reason


def test_a_fault_that_only_large_boards_show_is_shrunk():
    example = marked(MARKS.replace("0 <= x < columns", "0 <= x < min(columns, 40)"))[0].example
    assert (len(example.before), len(example.before[0]), sum(map(sum, example.before))) == (1, 41, 3)


def test_a_wrong_copy_is_diagnosed_by_what_it_returns():
    marking, _ = marked(f"{COUNT.replace('0 <= ', '')}\ndef game_of_life(board):\n    return {NEW_BOARD}")
    assert [mistake.name for mistake in marking.mistakes] == ["index −1 wrapping two sides"]
    assert "board that it returns" in marking.notes[0]


@pytest.mark.parametrize(
    ("source", "line", "message", "board"),
    [
        ("def game_of_life(board)\n  pass", 1, "SyntaxError: expected ':'", None),
        ("size = 3", None, "The file defines none.", None),
        ("def game_of_life(): pass", None, "The file has game_of_life().", None),
        ("def game_of_life(board):\n  raise SystemExit", 2, "SystemExit", [[0]]),
        ("def game_of_life(board):\n  game_of_life(board)", 2, "RecursionError", [[0]]),
        (MARKS.replace("x < columns", "x < rows"), 9, "IndexError: list index out of range", [[0], [0]]),
    ],
)
def test_an_error_has_python_s_message_its_line_and_the_board(source, line, message, board):
    marking, _ = marked(source)
    assert (marking.verdict, marking.line, marking.example and marking.example.before) == ("Error", line, board)
    assert message in marking.summary


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("print(“hi”)", "curly quote"),
        ("def game_of_life(board)\uff1a pass", "full-width"),
        ("def game_of_life(board):\n\xa0 pass", "invisible character"),
        ("if 1:\n\tpass\n        pass", "Use spaces"),
        ("def game_of_life(board): input()", ""),
    ],
)
def test_an_error_that_puzzles_beginners_comes_with_advice(source, advice):
    assert [advice in note for note in marked(source)[0].notes] == [True] * bool(advice)


@pytest.mark.parametrize("name", ["marks", "leetcode"])
def test_no_mutant_that_is_wrong_on_any_other_board_passes(name, monkeypatch):
    monkeypatch.setattr(hints, "_diagnosed", lambda *_: [])  # Naming the mistake is slow, and is tested above.
    chance = random.Random(1)
    sizes = [(chance.randint(1, 9), chance.randint(1, 9), chance.random()) for _ in range(300)]
    others = [[[int(chance.random() < full) for _ in range(w)] for _ in range(h)] for h, w, full in sizes]

    def is_wrong(source):
        program = LoadedProgram(source)
        return any(program.ask("call", board).get("value", {}).get("written") != stepped(board) for board in others)

    wrong = [source for source in mutants(RIGHT[name]) if is_wrong(source)]
    assert len(wrong) > 50
    assert [source for source in wrong if marked(source)[0].verdict not in ("Wrong", "Error")] == []


def test_results_that_do_not_fit_the_boards_are_refused():
    with pytest.raises(PatternError, match="not the results"):
        marker.mark([BatchResult([], None, has_loaded=True)], Task())


def test_printing_is_kept_from_loading_and_the_last_call_up_to_a_limit():
    program = LoadedProgram("print('loaded')\ndef game_of_life(board):\n  for _ in range(board[0][0]): print(board)")
    assert [program.ask("call", [[times]])["printed"] for times in (1, 0)] == ["loaded\n[[1]]\n", "loaded\n"]
    flood = program.ask("call", [[100_000]])["printed"]
    assert (len(flood) < 5100, flood.endswith("\n…")) == (True, True)


def test_a_trace_has_each_line_with_its_variables_and_the_cells_that_it_used():
    source = "def game_of_life(board):\n  n = board[0][-1]\n  board[1][0] = n + 1\n  return 1 / 0"
    trace = LoadedProgram(source).ask("trace", [[0, 1], [0, 0]])["value"]
    assert trace["steps"][:2] == [
        {"line": 2, "variables": {"n": "1"}, "rows": None, "read": [[1, 0]], "wrote": []},
        {"line": 3, "variables": {"n": "1"}, "rows": [[0, 1], [2, 0]], "read": [], "wrote": [[0, 1]]},
    ]
    assert trace["failure"] == {"message": "ZeroDivisionError: division by zero", "line": 4, "cause": None}


def test_a_trace_ends_at_the_line_that_failed_or_when_it_is_full():
    source = "def look(i):\n  return [][i]\ndef game_of_life(board):\n  try: look(1)\n  except: look(2)"
    last = LoadedProgram(source).ask("trace", [[0]])["value"]["steps"][-1]
    assert (last["line"], last["variables"]) == (2, {"i": "2"})
    endless = LoadedProgram("def game_of_life(board):\n  while True:\n    n = 0").ask("trace", [[0]])["value"]
    assert (len(endless["steps"]), endless["is_whole"], endless["failure"]) == (5000, False, None)


@pytest.mark.parametrize(
    ("text", "shape", "population", "note"),
    [
        ("x = 3, y = 1\n3o!", (15, 17), 3, ""),
        ("[[1,1],[0,1]]", (2, 2), 3, ""),
        ("x = 100, y = 1, rule = B36/S23\n100o!", (15, 48), 48, "the pattern on your board. Here the rule is Life's"),
        ("x = 0, y = 0\n!", (16, 16), 5, "This is a glider"),
    ],
)
def test_a_preview_is_of_the_drawing_with_room_around_it(text, shape, population, note):
    shown = english(preview(*cells_to_preview(loads(text), Task()), Task()))
    first, second, *_ = shown.generations
    assert ((len(first), len(first[0])), sum(map(sum, first)), second) == (shape, population, stepped(first))
    assert note in shown.note if note else not shown.note


def stepped(board):
    game_of_life(board := copy.deepcopy(board))
    return board


def mutants(source):
    """The program with one number, operator or name changed."""
    tree = ast.parse(source)
    for node in list(ast.walk(tree)):
        for field, value in changes_to(node):
            usual = getattr(node, field)
            setattr(node, field, value)
            yield ast.unparse(tree)
            setattr(node, field, usual)


def changes_to(node):
    if isinstance(node, ast.Constant) and isinstance(node.value, int):
        yield from (("value", node.value + by) for by in (-1, 1))
    if isinstance(node, ast.Name) and node.id in OTHER_NAMES:
        yield "id", OTHER_NAMES[node.id]
    if type(getattr(node, "op", None)) in OTHER_OPERATORS:
        yield "op", OTHER_OPERATORS[type(node.op)]()
    for at, operator in enumerate(getattr(node, "ops", ())):
        if type(operator) in OTHER_OPERATORS:
            yield "ops", [*node.ops[:at], OTHER_OPERATORS[type(operator)](), *node.ops[at + 1 :]]
