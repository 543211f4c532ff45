"""What the built-in lessons say about their boards is true, and their puzzles can be solved by trying."""

from itertools import product
from pathlib import Path

import pytest

from lifeboard.learn.lessons import built_in
from lifeboard.learn.lessons.boards import given_cells, step_board
from lifeboard.learn.lessons.files import read_lesson
from lifeboard.learn.lessons.kinds.base import Answer
from lifeboard.life.analysis.job import finished
from lifeboard.life.geometry import Rect
from lifeboard.life.quota import Quota
from tests.library.measure import film, later
from tests.support.oracle import AROUND, GLIDER, R_PENTOMINO, drawn, moved, oracle

LESSONS = built_in.built_in_lessons()
STEPS = {f"{name}: {step.title}": step for name, lesson in LESSONS.items() for step in lesson.steps}
BLOCK, MIRRORED_GLIDER = "## / ##", ".#. / #.. / ###"


def cells(name):
    return given_cells(STEPS[name])


def board(name):
    return step_board(STEPS[name], Quota())


def judged(name, drawing):
    is_right, reason = finished(STEPS[name].judging(Answer(tuple(drawing)), [], Quota()))
    return is_right, str(reason)


def neighbours(name):
    return {(x, y): len(moved(AROUND, x, y) & cells(name)) for x, y in cells(name)}


def is_fed(name):
    """Whether gliders reach the lowest eater, once the gate has settled into its guns' period."""
    settled, lowest = later(board(name), 600), max(y for _, y in cells(name))
    assert settled.identify().period == 30
    return len({frozenset((x, y) for x, y in frame if y > lowest - 6) for frame in film(settled, 30)}) > 1


def test_every_file_is_a_finished_lesson_with_notes_and_short_texts():
    files = sorted(Path(built_in.__file__).parent.glob("*.toml"))
    assert [read_lesson(file.read_bytes()) for file in files] == list(LESSONS.values())
    assert list(LESSONS) == [
        "tour",
        "challenges",
        "first-lesson",
        "young",
        "logic",
        "wireworld",
        "programming",
        "density",
    ]
    for lesson in LESSONS.values():
        opening = lesson.notes.partition(".")[0]
        assert opening.startswith("For ")
        assert f"{lesson.minutes} " in opening.partition("minutes")[0]
        assert all((lesson.summary, lesson.ages, "O" in lesson.cover().picture))
    assert [name for name, step in STEPS.items() if not 0 < len(step.text) <= 160] == []


@pytest.mark.parametrize("name", [name for name, step in STEPS.items() if step.is_drawn])
def test_the_solution_meets_the_goal_and_the_given_board_does_not(name):
    step = STEPS[name]
    assert [judged(name, drawing)[0] for drawing in (step.solution_cells, cells(name))] == [True, False]
    assert all(Rect(*step.view).holds(Rect(x, y, 1, 1)) for x, y in step.solution_cells)
    assert Rect(*step.goal.draw_in or step.view).width <= 16


@pytest.mark.parametrize(
    ("name", "piece", "solved", "tried"),
    [
        ("challenges: Stop this glider", BLOCK, 10, 25),
        ("challenges: Stop this glider", "#", 0, 36),
        ("young: Mend the beehive", "#", 1, 65),
        ("young: A vanishing trick", "#", 8, 60),
        ("young: Wake the glider", "#", 1, 5),
        ("logic: Shoot it down", MIRRORED_GLIDER, 4, 6),
        ("logic: The end of a wire", "#", 1, 14),
        ("logic: Save glider B", GLIDER, 4, 6),
    ],
)
def test_some_places_for_a_piece_solve_a_puzzle_and_some_do_not(name, piece, solved, tried):
    x, y, width, height = STEPS[name].goal.draw_in or STEPS[name].view
    places = set(product(range(x, x + width), range(y, y + height))) - cells(name)
    pieces = [drawn(piece, at) for at in product(range(x, x + width), range(y, y + height))]
    verdicts = [judged(name, cells(name) | one)[0] for one in pieces if one <= places]
    assert (sum(verdicts), len(verdicts)) == (solved, tried)


@pytest.mark.parametrize(
    ("title", "near_miss", "why"),
    [
        ("Make something that stays", drawn("## / #."), "at generation 1 becomes a still life"),
        ("Make something that blinks", drawn("### / .#."), "at generation 9 becomes an oscillator"),
        ("Six that stay", drawn("##. / #.# / .#."), "5 cells, which is fewer than 6"),
        ("A slow goodbye", {(n, n) for n in range(8)}, "dies out at generation 4"),
        ("A traffic light", drawn("####"), "leaves beehive × 1"),
        ("Make something that travels", drawn(GLIDER) | drawn(BLOCK, (-9, 9)), "spaceships flying off"),
        ("Stop this glider", drawn(GLIDER) | drawn(BLOCK, (12, 2)), "Nothing should get away"),
        ("Stop this glider", drawn(GLIDER) | {(3, 3)}, "inside the frame"),
        ("Stop this glider", drawn(BLOCK, (12, 2)), "must stay as they were"),
        ("Outlive 100 generations", drawn("#.#.#.. / #.....# / ..#.#.."), "7 cells, which is more than 6"),
        ("Outlive 100 generations", drawn(BLOCK), "should go on changing"),
        ("Outlive 100 generations", drawn(GLIDER), "should go on changing"),
    ],
)
def test_a_challenge_says_why_a_near_miss_fails(title, near_miss, why):
    is_solved, text = judged(f"challenges: {title}", near_miss)
    assert (is_solved, why in text) == (False, True), text


@pytest.mark.parametrize("name", [name for name, step in STEPS.items() if step.hides_future])
def test_a_prediction_s_frame_holds_all_of_the_next_generation(name):
    prediction = STEPS[name].prediction
    assert moved(prediction.answer, *prediction.frame[:2]) == oracle(cells(name)) != set()
    assert Rect(*STEPS[name].view).holds(prediction.frame)


@pytest.mark.parametrize(
    ("name", "identity"),
    [
        ("tour: Rule 2: survival", ("still life", 1, (0, 0))),
        ("tour: All at once", ("oscillator", 2, (0, 0))),
        ("tour: Things that stay", ("still life", 1, (0, 0))),
        ("tour: Things that repeat", ("oscillator", 3, (0, 0))),
        ("tour: The glider", ("spaceship", 4, (1, 1))),
        ("tour: It travels", ("spaceship", 4, (1, 1))),
        ("tour: An eater", ("oscillator", 30, (0, 0))),
        ("first-lesson: The glider", ("spaceship", 4, (1, 1))),
        ("first-lesson: What moves?", ("spaceship", 4, (1, 1))),
        ("young: Nobody is steering", ("oscillator", 3, (0, 0))),
        ("young: A vanishing trick", ("oscillator", 2, (0, 0))),
        ("young: A shape that walks", ("spaceship", 4, (1, 1))),
        ("logic: A glider is a signal", ("spaceship", 4, (1, 1))),
    ],
)
def test_a_board_repeats_as_its_text_says(name, identity):
    assert board(name).identify() == identity


def test_the_tour():
    assert set(neighbours("tour: Rule 1: under-population").values()) == {1}
    assert set(neighbours("tour: Rule 2: survival").values()) == {3}
    assert neighbours("tour: Rule 3: over-population")[1, 1] == 4
    assert oracle(cells("tour: Rule 4: reproduction")) == drawn(BLOCK)
    assert board("tour: Things that stay").census() == {"beehive": 1, "block": 1, "boat": 1, "loaf": 1}
    assert cells("tour: Five cells of chaos") == cells("tour: Chaos, running") == drawn(R_PENTOMINO)
    assert [len(oracle(cells("tour: A gun"), age)) for age in (0, 30, 60)] == [36, 41, 46]
    assert oracle(cells("tour: A crash"), 60) == set()
    assert [is_fed(f"tour: A NOT gate: input {state}") for state in ("off", "on")] == [True, False]


def test_the_first_lesson():
    assert {1, 2, 3, 4} <= set(neighbours("first-lesson: Who lives, and who dies").values())
    assert oracle(cells("first-lesson: Who is born")) == drawn(BLOCK)
    assert oracle(cells("first-lesson: All at once")) == drawn("# / # / #", (1, 0))
    assert cells("first-lesson: Five cells") == cells("first-lesson: The glider")
    chaos = cells("first-lesson: Chaos, running")
    assert chaos == cells("first-lesson: Another five cells")
    assert "settles at generation 1,103" in judged("challenges: A traffic light", chaos)[1]
    settled = later(board("first-lesson: Chaos, running"), 1103)
    assert (settled.population, settled.census()["glider"]) == (116, 6)
    assert STEPS["first-lesson: Another five cells"].answer == "More than 1,000"


def test_the_lesson_for_children():
    question = STEPS["young: Count the neighbours"]
    assert str(neighbours("young: Count the neighbours")[question.arrows[0].end]) == question.answer
    assert set(neighbours("young: Too lonely").values()) == {0, 1}
    assert sorted(neighbours("young: Happy, or too crowded").values()) == [3, 3, 3, 3, 4]
    assert oracle(cells("young: A baby!")) == {(1, 1)}
    huddle = "young: Four in a huddle"
    assert (oracle(cells(huddle)), STEPS[huddle].answer) == (cells(huddle), "Nothing changes")
    for letter in "### / .#. / .#. / .#. / .#.", "#.# / ##. / #.. / ##. / #.#", "### / #.# / ### / #.. / #..":
        assert judged("young: Your own firework", drawn(letter))[0]


def test_the_logic_lesson():
    crash, inside = cells("logic: Two signals meet"), cells("logic: Inside the crash")
    assert (oracle(crash, 18), oracle(inside, 2)) == (inside, set())
    assert STEPS["logic: Two signals meet"].answer == "Nothing at all"
    saved = STEPS["logic: Save glider B"].solution_cells
    assert oracle(cells("logic: Save glider B"), 60) == set()
    assert oracle(saved, 60) == oracle({(x, y) for x, y in saved if x < 0}, 60)
    assert [is_fed(f"logic: {title}") for title in ("A stream of 1s", "An AND gate", "An OR gate")] == [True] * 3
    assert cells("logic: A NOT gate") == cells("logic: Switch the input on")
    for name in "logic: Switch the input on", "logic: Only B is on":
        assert (is_fed(name), STEPS[name].answer) == (False, "No gliders")
