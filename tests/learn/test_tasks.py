"""Marking under other rules and edges than Life's and dead ones."""

import pytest

from lifeboard import loads
from lifeboard.learn.lessons.kinds.code import CodeStep
from lifeboard.learn.marking.preview import cells_to_preview, preview
from lifeboard.learn.marking.task import Task
from tests.support.english import english
from tests.support.marking import marked
from tests.support.programs import HIGHLIFE_ON_A_TORUS, MARKS, NOT_IN_PLACE, ON_A_SET, ON_A_TORUS

TORUS, HIGHLIFE = Task("wrap"), Task("wrap", frozenset({3, 6}))
RETURNED, INFINITE = Task(in_place=False), Task("infinite", in_place=False)
SEEDS_TASK = Task("dead", frozenset({2}), frozenset())
SEEDS = MARKS.replace("(n < 2 or n > 3)", "True").replace("n == 3", "n == 2")
# On a torus of one row or column, this leaves out more than the cell itself.
SKIPS_ITSELF_AFTER_WRAPPING = ON_A_TORUS.replace("(y, x) != (r, c)", "(y % rows, x % columns) != (r, c)")
# On a torus of two rows or columns, this counts each neighbour once.
WITH_SETS = ON_A_TORUS.replace("range(r - 1, r + 2)", "{(r - 1) % rows, r, (r + 1) % rows}")


@pytest.mark.parametrize(
    ("board", "task", "caveat"),
    [
        ({}, Task(), ""),
        ({"exercise": "returned"}, RETURNED, ""),
        ({"exercise": "set of cells"}, INFINITE, ""),
        ({"exercise": "set of cells", "edges": "wrap", "size": (9, 9)}, INFINITE, "edges. For them the rule is Life's"),
        ({"edges": "wrap", "rule": "23/36"}, HIGHLIFE, ""),
        ({"edges": "klein", "rule": "B2/S"}, SEEDS_TASK, "board's edges. For them the rule is B2/S, and"),
        ({"edges": "wrap", "rule": "B2-a/S12"}, TORUS, "rule. For them the rule is Life's, and the edges wrap."),
        ({"edges": "wrap+1", "rule": "B2/S/3"}, Task(), "rule or its edges."),
    ],
)
def test_a_step_s_task_is_that_of_its_board_or_else_it_says_so(board, task, caveat):
    view = english(CodeStep(**board).for_page(0, is_revealed=False))
    assert (view.task, caveat in view.limits, bool(view.limits)) == (task, True, bool(caveat))


@pytest.mark.parametrize(
    ("source", "task"),
    [
        (ON_A_TORUS, TORUS),
        (SKIPS_ITSELF_AFTER_WRAPPING, TORUS),
        (WITH_SETS, TORUS),
        (HIGHLIFE_ON_A_TORUS, HIGHLIFE),
        (SEEDS, SEEDS_TASK),
    ],
)
def test_a_program_is_right_for_its_own_task_and_wrong_for_the_usual_one(source, task):
    assert (marked(source, task)[0].verdict, marked(source)[0].verdict) == ("Right", "Wrong")


@pytest.mark.parametrize(
    ("source", "task", "name", "advice"),
    [
        (MARKS, TORUS, "not wrapping the edges", "opposite edges"),
        (MARKS.replace("0 <= ", ""), TORUS, "index −1 wrapping two sides", "All four edges wrap"),
        (ON_A_TORUS, HIGHLIFE, "no birth on six", "B3/S23"),
        (MARKS.replace("n == 3", "n in (3, 6)"), HIGHLIFE, "not wrapping the edges", ""),
        (SEEDS.replace("n == 2", "n in (2, 3)"), SEEDS_TASK, "birth on three", ""),
    ],
)
def test_a_mistake_is_named_against_the_task(source, task, name, advice):
    (mistake,) = marked(source, task)[0].mistakes
    assert mistake.name == name
    assert advice in mistake.advice


@pytest.mark.parametrize("source", [NOT_IN_PLACE["returned"], NOT_IN_PLACE["copied back"], MARKS])
def test_a_task_that_is_not_in_place_takes_any_right_cells(source):
    marking, _ = marked(source, RETURNED)
    assert (marking.verdict, marking.memory) == ("Right", [])


@pytest.mark.parametrize(
    ("right", "other", "brief", "reason"),
    [
        ("", "", "Right", ""),
        ("return {cell for", "return {cell: 1 for", "Right", ""),
        ("if dr or dc", "", "Wrong: counting the cell itself", "The top left cell here is (-2, -2)."),
        ("n == 3 or", "n == 3 and cell in cells or", "Wrong: never giving birth", "should be alive. It was dead"),
        ("if n == 3 or", "if min(cell) < 0 < n - 9 or min(cell) >= 0 and n == 3 or", "Wrong: It fails", "cell (-"),
        ("counts.items()", "counts.items() if max(map(abs, cell)) < 100", "Wrong: It fails", "(-1000, 1000)"),
        ("return {", "return {(50, 50)} | {", "Wrong: It fails", "cells beyond these"),
        ("return {cell for", "return {1 for", "Wrong: not returning a set of cells", ""),
    ],
)
def test_a_set_of_cells_is_marked_on_the_infinite_board(right, other, brief, reason):
    marking, _ = marked(ON_A_SET.replace(right, other), INFINITE)
    assert str(marking.brief).startswith(brief)
    assert reason in (marking.example.reason if marking.example else "")


def test_a_failing_torus_is_not_shrunk_below_three_by_three_and_its_reason_counts_across_the_edges():
    example = marked(MARKS, TORUS)[0].example
    assert (len(example.before), len(example.before[0]), example.expected) == (3, 3, [[1] * 3] * 3)
    assert "3 live neighbours: is born" in example.reason


def test_a_preview_of_a_torus_is_what_its_board_does():
    board = loads("x = 6, y = 5, rule = B36/S23:T6,5\n3o2bo$obo$3o!")
    shown = preview(*cells_to_preview(board, HIGHLIFE), HIGHLIFE)
    board.advance(3)
    alive = {(x, y) for y, row in enumerate(shown.generations[3]) for x, cell in enumerate(row) if cell}
    assert (alive, str(shown.note)) == (set(map(tuple, board.cells().tolist())), "")
    assert alive


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("x = 3, y = 1\n3o!", "Here the rule is Life's, and the edges wrap."),
        ("x = 3, y = 1, rule = B3/S23:T99,99\n3o!", "smaller than your board"),
        ("x = 3, y = 1, rule = B3/S23:T9,2\n3o!", "This is a glider"),
    ],
)
def test_a_preview_says_how_it_differs_from_the_board(text, note):
    assert note in str(cells_to_preview(loads(text), TORUS)[1])
