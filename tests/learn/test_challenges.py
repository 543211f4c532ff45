import pytest

from lifeboard import PatternError, loads
from lifeboard.board import board_of
from lifeboard.learn.challenges import CHALLENGES, challenge_scene, drawing_on, judging
from lifeboard.life.analysis.work import finished
from lifeboard.life.quota import Quota
from tests.support.oracle import GLIDER, R_PENTOMINO, drawn, live

TRIES = {
    "stay": (drawn("## / ##"), drawn("## / #."), "at generation 1 becomes a still life"),
    "blink": (drawn("###"), drawn("### / .#."), "at generation 9 becomes an oscillator"),
    "six": (drawn(".##. / #..# / .##."), drawn("##. / #.# / .#."), "it has 5 cells, not 6"),
    "vanish": ({(n, n) for n in range(9)}, {(n, n) for n in range(8)}, "dies out at generation 4"),
    "traffic-light": (drawn("### / .#."), drawn("####"), "leaves beehive × 1"),
    "travel": (drawn(GLIDER), drawn(GLIDER) | drawn("## / ##", (-9, 9)), "spaceships flying off"),
    "stop": (
        drawn(GLIDER) | drawn("## / ##", (8, 9)),
        drawn(GLIDER) | drawn("## / ##", (8, 20)),
        "Nothing should get away",
    ),
    "outlive": (drawn(R_PENTOMINO), drawn("#.#.#.. / #.....# / ..#.#.."), "7 cells, which is more than 6"),
}


def judged(name, cells):
    return finished(judging(CHALLENGES[name], frozenset(cells), Quota()))


@pytest.mark.parametrize("name", CHALLENGES)
def test_each_challenge_has_a_solution_and_says_why_a_near_miss_fails(name):
    solution, near_miss, why = TRIES[name]
    is_solved, text = judged(name, near_miss)
    assert (judged(name, solution)[0], is_solved, why in text) == (True, False, True), text


def test_challenges_cannot_be_met_by_a_trick():
    assert "as it was given" in judged("stop", drawn("## / ##"))[1]
    assert "as it was given" in judged("stop", drawn(GLIDER) | {(3, 3)})[1]
    assert [judged("outlive", drawn(cells))[0] for cells in ("## / ##", GLIDER)] == [False, False]
    assert not judged("stop", live(board_of(challenge_scene("stop").pattern(), Quota())))[0]
    for text, cause in ("x = 1, y = 1, rule = Maze\no!", "Life's rule"), ("[[0]]", "empty"), ("201o!", "at most 200"):
        with pytest.raises(PatternError, match=cause):
            drawing_on(loads(text))
