"""Runs of boards, marks, pairs of mistakes, and the test board."""

import json
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifeboard.learn.diagnosis import TEST_BOARD
from lifeboard.learn.mistakes import BEYOND, changes_to, fates_of
from lifeboard.learn.programs import Program
from lifeboard.life.rules.two_state import LIFE
from tests.learn.test_checking import START, check, names, program
from tests.support.oracle import AROUND

ROWS = json.loads(TEST_BOARD)
HEIGHT, WIDTH = len(ROWS), len(ROWS[0])
RIGHT = Program(fates_of(LIFE.counts), "dead")


def flat_program(rows, offsets=AROUND, by_columns=False, spills=False, born=(3,), survives=(2, 3)):
    width, old = len(rows[0]), [cell for row in rows for cell in row]
    new = old if by_columns else old.copy()
    for x, y in product(range(width), range(len(rows))):
        near = [(y + dy) * width + x + dx for dx, dy in offsets if spills or 0 <= x + dx < width]
        count = sum(old[at] for at in near if 0 <= at < len(old))
        new[y * width + x] = int(count in (survives if old[y * width + x] else born))
    return [new[at : at + width] for at in range(0, len(new), width)]


def printed(*boards, signs=".#"):
    return "\n\n".join("\n".join("".join(signs[cell] for cell in row) for row in board) for board in boards)


@pytest.mark.parametrize("generations", [1, 2])
@pytest.mark.parametrize(
    ("options", "name"),
    [
        ({"by_columns": True}, "updating in place, column by column"),
        ({"spills": True}, "a flat array that spills into the next row"),
        ({"offsets": [*AROUND[1:], (1, 0)]}, "counting the right neighbour twice, and the top left one never"),
        ({"survives": (2, 3, 4)}, "survival on four"),
        ({"survives": range(9)}, "live cells never dying"),
        ({"spills": True, "born": (3, 6)}, "a flat array that spills into the next row, together with birth on six"),
        (
            {"by_columns": True, "survives": (3,)},
            "updating in place, column by column, together with no survival on two",
        ),
    ],
)
def test_rarer_mistakes_and_pairs_are_named(options, name, generations):
    answer = ROWS
    for _ in range(generations):
        answer = flat_program(answer, **options)
    assert names(ROWS, answer, generations) == [name]


@pytest.mark.parametrize("seed", range(5))
def test_any_rule_is_read_off_one_generation(seed):
    born, survives = (np.flatnonzero(half).tolist() for half in np.random.default_rng(seed).random((2, 9)) < 0.4)
    (mistake,) = check(TEST_BOARD, json.dumps(flat_program(ROWS, born=born, survives=survives))).mistakes
    assert f"B{''.join(map(str, born))}/S{''.join(map(str, survives))}." in mistake.advice


def test_cells_that_live_beyond_the_edge_show_in_the_second_generation():
    answer = np.array(program(program(np.pad(ROWS, 1).tolist())))[1:-1, 1:-1].tolist()
    assert names(ROWS, answer, 2) == [str(BEYOND.name)]


def test_the_test_board_meets_every_state_and_count_and_each_edge_and_corner():
    padded = np.pad(ROWS, 1)
    places = product(range(HEIGHT), range(WIDTH))
    met = {(ROWS[y][x], padded[y : y + 3, x : x + 3].sum() - ROWS[y][x]) for y, x in places}
    assert met == set(product((0, 1), range(9)))
    differs = np.array(program(ROWS)) != program(ROWS, wraps=True)
    for part in product((0, slice(1, -1), -1), repeat=2):
        assert differs[part].any() == (part != (slice(1, -1),) * 2)
    assert check(TEST_BOARD, json.dumps(program(ROWS))).notes == []


def test_the_test_board_tells_every_single_mistake_from_the_others():
    for change in changes_to(RIGHT):
        wrong, generations = RIGHT._replace(**{change.part: change.value}), 1 + (change.mistake == BEYOND)
        output, margin = wrong.run(np.array(ROWS, np.uint8), generations), wrong.margin(generations)
        answer = output[margin : len(output) - margin, margin : output.shape[1] - margin].tolist()
        assert names(ROWS, answer, generations) == [str(change.mistake.name)]


def test_right_on_a_plain_start_says_what_was_not_exercised():
    start = [[0, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]]
    report = check(json.dumps(start), json.dumps(flat_program(start, survives=(2, 3, 4))))
    assert (report.is_right, report.suggests_test_board) == (True, True)
    assert "a live cell with 0, 4, 5, 6, 7 or 8 neighbours" in report.notes[0]


@pytest.mark.parametrize(
    ("signs", "is_unclear"),
    [("OX", True), ("XO", True), ("⬛⬜", True), ("⬜⬛", False), ("12", True), (".0", False), (" x", False)],
)
def test_a_right_answer_is_right_in_any_two_signs(signs, is_unclear):
    report = check(json.dumps(START), printed(program(START), signs=signs))
    assert report.is_right
    assert (f"'{signs[0]}' was taken for a dead cell" in " ".join(report.notes)) == is_unclear


def test_of_a_run_the_last_is_judged_and_the_first_wrong_one_named():
    start, first = json.dumps(START), program(START)
    assert check(start, printed(START, first)).is_right
    assert check(start, printed(START, program(program(first))), 3).is_right
    assert not check(start, printed(first, START)).is_right
    assert "an earlier one is not" in check(start, printed(START, START, program(first)), 2).summary
    assert check(start, printed(START, program(first), program(program(program(first)))), 4).is_right
    assert "Ask for 2 generations" in check(start, printed(START, first, program(first))).notes[0]
    report = check(start, printed(START, first, first, program(first)), 3)
    assert not report.is_right
    assert "The first to go wrong is board 3, which should be generation 2." in report.notes


def test_marks_that_are_left_in_are_a_wrong_answer():
    report = check("[[0,0,0],[1,1,1],[0,0,0]]", "[[0,3,0],[2,1,2],[0,3,0]]")
    assert (report.summary, report.mistakes[0].name) == ("Wrong: marks are left in the answer: 2, 3.", "no second pass")


def test_the_reader_s_warnings_are_passed_on():
    assert any("row" in note for note in check("{(1, 0), (1, 1), (1, 2)}", "3o!").notes if "The start" in note)


def test_an_inverted_board_of_0_and_1_is_wrong():
    assert names(START, printed(program(START), signs="10")) == ["alive and dead swapped"]


def test_pairs_may_have_the_row_first_or_the_column():
    cells = np.argwhere(program(START)).tolist()
    for pairs in cells, [cell[::-1] for cell in cells]:
        assert names(START, str([tuple(pair) for pair in pairs])) is True


@given(st.data(), st.integers(1, 5), st.integers(1, 5), st.integers(0, 3), st.sampled_from(["dead", "wrap"]))
def test_on_any_small_board_just_the_right_answer_is_right(data, width, height, generations, edges):
    boards = st.lists(st.lists(st.integers(0, 1), min_size=width, max_size=width), min_size=height, max_size=height)
    right = start = data.draw(boards)
    for _ in range(generations):
        right = program(right, wraps=edges == "wrap")
    for answer in right, data.draw(boards):
        assert check(json.dumps(start), json.dumps(answer), generations, edges).is_right == (answer == right)
