"""Predictions and the tour."""

import msgspec
import pytest

from lifeboard.learn.tour import stops
from lifeboard.learn.trace_in_place import rows_to_trace
from lifeboard.life.geometry import Rect
from lifeboard.rooms.activities.prediction import PredictionActivity
from tests.support.fake_room import BLINKER, FakeRoom
from tests.support.oracle import GLIDER, drawn, oracle

EVERYTHING = {"x": "0", "y": "0", "width": 9, "height": 9}


def test_a_prediction_is_kept_secret_and_then_judged():
    room = FakeRoom(BLINKER, guests=(1, 2, 3))
    room.ask("watch", 1, view=EVERYTHING, explain=True)
    explained = room.frames[1][-1]
    assert (explained["counts"][1].tolist(), explained["fates"][0][3][0]) == ([1, 2, 3, 2, 1], True)
    room.ask("predict")
    prediction = room.runner.live.running(PredictionActivity).prediction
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
    assert msgspec.to_builtins(prediction.result_for(2)) == {"marks": [(2, 0)], "handed_in": True}

    room.ask("reveal")
    assert "revealed already" in room.ask("answer", 2, marks=[])["error"]
    cells = prediction.result_for(1).cells
    assert [(cell.x, cell.y, cell.verdict, cell.votes, cell.reason[:17]) for cell in cells if cell.verdict] == [
        (2, 0, "right", 2, "3 live neighbours"),
        (1, 1, "extra", 1, "1 live neighbour:"),
        (2, 1, "right", 1, "2 live neighbours"),
        (2, 2, "missed", 0, "3 live neighbours"),
    ]
    assert prediction.result_for(3).cells[2].verdict == "right"
    assert "error" in room.ask("paint", 1, x="0", y="0", cells=[[0, 0]], alive=True)
    room.ask("step")
    assert (room.last["prediction"], room.last["generation"]) == (None, "1")


@pytest.mark.parametrize("selection", [None, {"x": "98", "y": "79", "width": "5", "height": "3"}])
def test_cells_across_the_edges_of_a_torus_are_predicted_and_walked_in_one_piece(selection):
    room = FakeRoom("[[0]]")
    room.ask("reshape", edges="wrap", size=[100, 80])
    room.ask("paint", x="0", y="0", cells=[[99, 0], [0, 0], [1, 0]], alive=True)
    rows, _ = rows_to_trace(room.runner.live.game.board, selection and Rect(98, 79, 5, 3))
    assert rows == [[0, 0, 0, 0, 0], [0, 1, 1, 1, 0], [0, 0, 0, 0, 0]]
    room.ask("predict", selection=selection)
    assert room.last["prediction"]["rect"] == ["98", "79", "5", "3"]
    room.ask("reveal")
    result = room.runner.live.running(PredictionActivity).prediction.result_for(0)
    assert result.alive == [(1, 1), (2, 1), (3, 1)]
    assert [(cell.x, cell.y) for cell in result.cells if cell.lives] == [(2, 0), (2, 1), (2, 2)]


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


def test_a_prediction_at_a_stop_of_the_tour_ends_without_ending_the_tour():
    room = FakeRoom()
    stop = room.ask("tour", stop=1) and room.last["cells"]
    room.ask("predict")
    assert (bool(room.last["prediction"]), room.last["cells"]) == (True, stop)
    assert "revealed" in room.ask("tour", stop=None)["error"]
    room.ask("reveal")
    room.ask("step")
    assert (room.last["prediction"], room.last["cells"]) == (None, oracle(stop))
    assert not room.turn.showed_saved_game
    room.ask("tour", stop=None)
    assert (room.last["cells"], room.turn.showed_saved_game) == (drawn(GLIDER), True)
