"""What the lesson Programming Life says is true, and each of its programs can be put right as its notes say."""

import pytest

from lifeboard.learn.lessons.boards import step_board
from lifeboard.learn.lessons.built_in import built_in_lessons
from lifeboard.life.quota import Quota
from tests.library.measure import film
from tests.support.marking import LoadedProgram, marked
from tests.support.programs import ON_A_SET

STEPS = {step.title: step for step in built_in_lessons()["programming"].steps}
OVERWRITING = "Wrong: updating in place without keeping the old state"
WITH_MARKS = {
    "    old = [row[:] for row in board]\n": "",
    "old": "board",
    "count += board[r][c]": "count += board[r][c] % 2",
    "= 1 if lives else 0": "+= 2 if lives else 0\n    for row in board:\n        row[:] = [cell // 2 for cell in row]",
}


def rows_of(board):
    alive, (width, height) = set(map(tuple, board.cells().tolist())), board.size
    return [[int((x, y) in alive) for x in range(width)] for y in range(height)]


@pytest.mark.parametrize(
    ("title", "edits", "verdict"),
    [
        ("Find the bug", {}, "Wrong: never counting the neighbours below or to the right"),
        ("Find the bug", {"range(-1, 1)": "range(-1, 2)"}, "Right"),
        ("Keep a copy", {}, OVERWRITING),
        ("Keep a copy", {"old = board": "old = board.copy()"}, OVERWRITING),
        ("Keep a copy", {"old = board": "old = board[:]"}, OVERWRITING),
        ("Keep a copy", {"old = board": "old = [row[:] for row in board]"}, "Right"),
        ("In place", {}, "Not in place"),
        ("In place", WITH_MARKS, "Right"),
        ("The infinite board", {"": ON_A_SET}, "Right"),
    ],
)
def test_each_starter_has_its_fault_and_its_cure(title, edits, verdict):
    source, step = STEPS[title].starter, STEPS[title]
    for old, new in edits.items():
        source = source.replace(old, new)
    assert str(marked(source, step.task)[0].brief).startswith(verdict)
    assert not step.for_page(0, is_revealed=False).limits


def test_overwriting_leaves_four_cells_of_the_blinker():
    step = STEPS["Why a new board?"]
    written = LoadedProgram(STEPS["Keep a copy"].starter).ask("call", rows_of(step_board(step, Quota())))["value"][
        "written"
    ]
    assert (sum(map(sum, written)), step.answer) == (4, "Four")


def test_the_glider_shows_all_four_pairs_of_old_and_new():
    step = STEPS["Two states in one cell"]
    old = rows_of(board := step_board(step, Quota()))
    board.advance(1)
    pairs = {pair for rows in zip(old, rows_of(board), strict=True) for pair in zip(*rows, strict=True)}
    assert (len(pairs), step.answer) == (4, "Four")


def test_the_glider_travels_and_always_has_five_cells():
    frames = list(film(step_board(STEPS["No list is long enough"], Quota()), 8))
    assert {len(frame) for frame in frames} == {5}
    assert set(frames[4]) == {(x + 1, y + 1) for x, y in frames[0]}
