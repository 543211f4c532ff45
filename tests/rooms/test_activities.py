"""Challenges, predictions and the tour."""

import pytest

from lifeboard import PatternError, loads
from lifeboard.board import board_of
from lifeboard.learn.challenges import CHALLENGES, drawing_on, judging
from lifeboard.learn.tour import stops
from lifeboard.life.analysis.work import finished
from tests.library.measure import film
from tests.support.fake_room import BLINKER, FakeRoom
from tests.support.oracle import GLIDER, R_PENTOMINO, drawn, live, oracle

EVERYTHING = {"x": "0", "y": "0", "width": 9, "height": 9}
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
    return finished(judging(CHALLENGES[name], frozenset(cells)))


@pytest.mark.parametrize("name", CHALLENGES)
def test_each_challenge_has_a_solution_and_says_why_a_near_miss_fails(name):
    solution, near_miss, why = TRIES[name]
    is_solved, text = judged(name, near_miss)
    assert (judged(name, solution)[0], is_solved, why in text) == (True, False, True), text


def test_challenges_cannot_be_met_by_a_trick():
    assert "as it was given" in judged("stop", drawn("## / ##"))[1]
    assert "as it was given" in judged("stop", drawn(GLIDER) | {(3, 3)})[1]
    assert [judged("outlive", drawn(cells))[0] for cells in ("## / ##", GLIDER)] == [False, False]
    assert not judged("stop", live(CHALLENGES["stop"].opening().board))[0]
    for text, cause in ("x = 1, y = 1, rule = Maze\no!", "Life's rule"), ("[[0]]", "empty"), ("201o!", "at most 200"):
        with pytest.raises(PatternError, match=cause):
            drawing_on(loads(text))


def test_a_prediction_is_kept_secret_and_then_judged():
    room = FakeRoom(BLINKER, guests=(1, 2, 3))
    room.ask("watch", 1, view=EVERYTHING, explain=True)
    explained = room.frames[1][-1]
    assert (explained["counts"][1].tolist(), explained["fates"][0][3][0]) == ([1, 2, 3, 2, 1], True)
    room.ask("predict")
    prediction = room.showing.game.prediction
    room.ask("answer", 1, marks=[[2, 0], [2, 1], [1, 1]])
    room.ask("answer", 2, marks=[[2, 0]])
    room.ask("answer", 3, marks=[[2, 0]], hand_in=False)
    for kind, fields in ("step", {}), ("play", {}), ("tour", {"stop": 0}), ("answer", {"marks": [[5, 0]]}):
        assert "error" in room.ask(kind, **fields)
    room.wait(1)
    seen = room.frames[1][-1]
    assert ("fates" in seen, seen["prediction"]["answered"], seen["prediction"]["rect"]) == (
        False,
        2,
        ["0", "1", "5", "3"],
    )
    assert prediction.told_to(2) == {"marks": [(2, 0)], "handed_in": True}

    room.ask("reveal")
    assert "revealed already" in room.ask("answer", 2, marks=[])["error"]
    assert [
        (cell["x"], cell["y"], cell["verdict"], cell["votes"], cell["reason"][:17])
        for cell in prediction.told_to(1)["cells"]
    ] == [
        (2, 0, "right", 2, "3 live neighbours"),
        (1, 1, "extra", 1, "1 live neighbour:"),
        (2, 1, "right", 1, "2 live neighbours"),
        (2, 2, "missed", 0, "3 live neighbours"),
    ]
    assert prediction.told_to(3)["cells"][0]["verdict"] == "right"
    assert "error" in room.ask("paint", 1, x="0", y="0", cells=[[0, 0]], alive=True)
    room.ask("step")
    assert (room.last["prediction"], room.last["generation"]) == (None, "1")


@pytest.mark.parametrize(("board", "cause"), [("[[0]]", "nothing to predict"), ("70o!", "too much")])
def test_what_cannot_be_predicted(board, cause):
    assert cause in FakeRoom(board).ask("predict")["error"]


def test_the_tour_leaves_the_board_and_its_history_untouched():
    room = FakeRoom()
    room.ask("step")
    room.ask("paint", x="9", y="9", cells=[[0, 0]], alive=True)
    before = room.last
    for number, stop in enumerate(stops()):
        room.ask("tour", stop=number)
        assert (room.last["about"]["tour"]["title"], room.last["playing"]) == (stop.title, stop.plays)
        assert "error" not in room.ask("paint", x="1", y="1", cells=[[0, 0], [0, 9]], alive=True)
    assert "only" in room.ask("tour", stop=len(stops()))["error"]
    room.ask("tour", stop=None)
    revisions = [frame["revision"] for frame in room.frames["ann"]]
    assert revisions == sorted(set(revisions))
    assert [room.last[key] for key in ("cells", "generation", "game", "timeline")] == [
        before[key] for key in ("cells", "generation", "game", "timeline")
    ]
    room.ask("undo")
    assert room.last["cells"] == oracle(drawn(GLIDER))


def test_the_tour_s_own_scenes_do_what_it_says():
    boards = {stop.title: board_of(stop.pattern()) for stop in stops()}
    assert oracle(live(boards["Rule 1: under-population"])) == set()
    assert [boards[title].identify()[:2] for title in ("Rule 2: survival", "All at once")] == [
        ("still life", 1),
        ("oscillator", 2),
    ]
    assert (1, 1) in live(boards["Rule 3: over-population"]) - oracle(live(boards["Rule 3: over-population"]))
    assert oracle(live(boards["Rule 4: reproduction"])) == drawn("## / ##")
    assert boards["Things that stay"].census() == {"beehive": 1, "block": 1, "boat": 1, "loaf": 1}
    assert boards["The glider"].identify() == ("spaceship", 4, (1, 1))
    for title, is_fed in ("A NOT gate: input off", True), ("A NOT gate: input on", False):
        boards[title].advance(420)
        output = {frozenset((x, y) for x, y in cells if y > 50) for cells in film(boards[title], 30)}
        assert (len(output) > 1, boards[title].identify().period) == (is_fed, 30)
