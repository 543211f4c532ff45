import pytest

from lifeboard import PatternError, loads
from lifeboard.learn.lessons.boards import step_board
from lifeboard.learn.lessons.goals import Goal
from lifeboard.learn.lessons.kinds.base import Answer
from lifeboard.learn.lessons.kinds.make import MakeStep
from lifeboard.life.analysis.endings import EndingDetector
from lifeboard.life.analysis.job import finished
from lifeboard.life.quota import Quota
from lifeboard.life.rules.parsing import parse_rule
from tests.support.oracle import GLIDER, R_PENTOMINO, drawn, moved, oracle, soup

BLOCK, ELBOW, BLINKER, PAIR = (drawn(rows, (9, 9)) for rows in ("##/##", "##/#.", "###", "##"))
SHIP, CHAOS = drawn(GLIDER, (9, 9)), drawn(R_PENTOMINO, (9, 9))
TORUS, WALLED = {"edges": "wrap", "size": (96, 54)}, {"edges": "dead", "size": (30, 30)}
WORLDS = {"plane": {}, "torus": TORUS, "dead edges": WALLED, "HighLife": {"rule": "B36/S23"}}
GIVEN = {"cells": "OO\nO.", "corner": (9, 9)}


def diagonal(length):
    return {(n + 3, n + 3) for n in range(length)}


def judged(goal, drawing, **keys):
    is_right, reason = finished(MakeStep(goal=goal, **keys).judging(Answer(tuple(drawing)), [], Quota()))
    return is_right, str(reason)


@pytest.mark.parametrize("world", WORLDS)
@pytest.mark.parametrize(
    ("goal", "right", "near_miss", "why"),
    [
        (Goal(is_="still life"), BLOCK, ELBOW, "at generation 1 becomes a still life. It should not change at all."),
        (Goal(is_="oscillator"), BLINKER, BLOCK, "It is a still life. It should change, and come back"),
        (Goal(is_="spaceship"), SHIP, PAIR, "It dies out at generation 1. What you drew should come back whole"),
        (Goal(becomes="empty"), PAIR, ELBOW, "Nothing should be left."),
        (Goal(becomes="still life"), ELBOW, BLINKER, "It is an oscillator, period 2. It should end as something"),
        (Goal(becomes="oscillator"), BLINKER | {(0, 0)}, ELBOW, "something that repeats in one place."),
        (Goal(period=2), BLINKER, BLOCK, "Its period should be 2."),
        (Goal(leaves={"block": 1}), ELBOW, BLINKER, "That leaves blinker × 1. It should leave block × 1."),
        (Goal(leaves={"block": 2}), BLOCK | moved(ELBOW, 6, 0), BLOCK, "It should leave block × 2."),
        (Goal(lasts_at_least=5), diagonal(9), diagonal(8), "It dies out at generation 4. It should go on changing"),
        (Goal(cells_at_least=4), BLOCK, ELBOW, "It starts from 3 cells, which is fewer than 4."),
        (Goal(cells_at_most=3), ELBOW, BLOCK, "It starts from 4 cells, which is more than 3."),
        (Goal(keep_given=True), BLOCK, PAIR, "must stay as they were."),
        (Goal(add_at_most=1), BLOCK, BLOCK | {(0, 0)}, "You added 2 cells, which is more than 1."),
        (Goal(draw_in=(10, 10, 2, 2)), ELBOW | {(11, 11)}, ELBOW | {(12, 11)}, "inside the frame."),
        (Goal(draw_in=(10, 9, 2, 2)), ELBOW - {(10, 9)}, ELBOW - {(9, 9)}, "inside the frame."),
    ],
)
def test_each_key_passes_a_right_try_and_explains_a_near_miss(world, goal, right, near_miss, why):
    assert judged(goal, right, **GIVEN, **WORLDS[world])[0]
    is_met, text = judged(goal, near_miss, **GIVEN, **WORLDS[world])
    assert (is_met, why in text) == (False, True), text


@pytest.mark.parametrize("world", [{}, {"rule": "B36/S23"}, *({"edges": "wrap", "size": (n, n)} for n in (20, 300))])
def test_spaceships_that_fly_for_ever(world):
    passing = SHIP | drawn("## / ##", (14, 4))
    assert judged(Goal(becomes="spaceship"), SHIP | {(0, 5)}, **world) == (
        True,
        "It changes, and at generation 1 becomes a spaceship, period 4, moving 1 right and 1 down.",
    )
    assert judged(Goal(nothing_flies_off=True), BLINKER, **world)[0]
    for goal in Goal(becomes="spaceship"), Goal(becomes="oscillator"), Goal(nothing_flies_off=True):
        is_met, text = judged(goal, passing, **world)
        assert (is_met, "It settles at generation 0, with spaceships flying" in text) == (False, True), text
    assert [judged(Goal(lasts_at_least=1), cells, **world)[0] for cells in (SHIP, passing)] == [False, False]
    assert judged(Goal(leaves={"glider": 1, "block": 1}), passing, **world)[0]


@pytest.mark.parametrize("size", [(96, 54), (5, 5)])
def test_a_glider_across_the_seams_of_a_torus_is_a_spaceship(size):
    cells = {(x % size[0], y % size[1]) for x, y in drawn(GLIDER, (-1, -1))}
    verdict = judged(Goal(is_="spaceship", period=4), cells, edges="wrap", size=size)
    assert verdict == (True, "It is a spaceship, period 4, moving 1 right and 1 down.")


def test_a_dead_edge_stops_a_glider():
    assert judged(Goal(nothing_flies_off=True, leaves={"block": 1}), SHIP, **WALLED)[0]


def test_the_step_s_rule_decides():
    assert judged(Goal(becomes="empty"), {(0, 0)}, rule="B3/S0") == (
        False,
        "It is a still life. Nothing should be left.",
    )
    assert not judged(Goal(becomes="still life"), BLOCK, rule="B2/S")[0]
    assert judged(Goal(becomes="still life"), soup(1, 20, 20), rule="B3/S012345678", edges="wrap", size=(120, 120))[0]


def test_a_try_is_watched_only_until_its_verdict_is_certain():
    assert judged(Goal(lasts_at_least=100), CHAOS) == (True, "It is still changing after 320 generations.")
    assert judged(Goal(is_="oscillator"), CHAOS)[1].startswith("It is still changing after 200 generations.")
    assert [judged(Goal(lasts_at_least=least), CHAOS)[0] for least in (1103, 1104)] == [True, False]
    assert judged(Goal(leaves={"block": 1}), CHAOS)[1] == (
        "It settles at generation 1,103, with spaceships flying off. That leaves 116 cells. It should leave block × 1."
    )


def test_a_glider_that_has_far_to_go_has_not_settled():
    far_apart = drawn(GLIDER) | drawn("## / ##", (210, 208))
    assert judged(Goal(lasts_at_least=100), far_apart)[0]
    assert judged(Goal(becomes="empty"), far_apart)[0]


def test_cells_may_be_far_from_the_origin_but_not_from_each_other():
    assert judged(Goal(is_="spaceship"), moved(SHIP, -(2**60), 2**60))[0]
    assert judged(Goal(is_="still life"), ELBOW | {(10 + 2**32, 9)}) == (
        False,
        "Its cells must be within 4,000,000 of each other.",
    )


@pytest.mark.parametrize("rule", ["B3/S23", "B36/S125"])
@pytest.mark.parametrize(("edges", "size"), [("dead", (9, 7)), ("wrap", (9, 7)), ("wrap", (2, 7)), ("wrap", (7, 1))])
def test_endings_on_small_boards_are_the_oracle_s(rule, edges, size):
    for seed in range(15):
        step, history = MakeStep(rule=rule, edges=edges, size=size), [soup(seed, *size)]
        while (following := oracle(history[-1], 1, parse_rule(rule), edges, size)) not in history:
            history.append(following)
        board = step_board(step, Quota(), history[0])
        ending = finished(EndingDetector(board.engine, board.rule, 6000).searching(6000))
        assert ending.generation == history.index(following)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x = 1, y = 1, rule = Maze\no!", "under the rule B3/S23"),
        ("x = 1, y = 1, rule = B3/S23:T5,5\no!", "size or edges"),
        ("x = 0, y = 0\n!", "empty"),
        ("1001o!", "at most 1,000"),
    ],
)
def test_a_board_that_cannot_be_a_try_is_refused(text, cause):
    with pytest.raises(PatternError, match=cause):
        MakeStep().answer_on(loads(text))


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        (Goal(cells_at_least=6, cells_at_most=6), "Start from exactly 6 cells."),
        (Goal(cells_at_least=4, cells_at_most=6), "Start from between 4 and 6 cells."),
        (Goal(cells_at_least=0, cells_at_most=1), "Start from at most 1 cell."),
        (Goal(cells_at_most=0), "Start from at most 0 cells."),
        (Goal(cells_at_least=4, keep_given=True), "Keep the given cells. Start from at least 4 cells."),
        (Goal(cells_at_least=0), ""),
        (Goal(add_at_most=0), "Add no cells."),
    ],
)
def test_each_limit_is_said_once(goal, words):
    assert str(MakeStep(goal=goal).for_page(0, False).limits) == words
