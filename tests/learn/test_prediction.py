import pytest

from lifeboard import PatternError, loads
from lifeboard.learn.lessons.kinds.predict import PredictStep
from lifeboard.learn.trace_in_place import rows_to_trace
from lifeboard.life.geometry import Rect
from tests.support.oracle import live, soup


@pytest.mark.parametrize("selection", [None, Rect(98, 79, 5, 3)])
def test_cells_across_the_edges_of_a_torus_are_predicted_and_walked_in_one_piece(selection):
    board = loads("x = 100, y = 80, rule = B3/S23:T100,80\n2o97bo!")
    assert rows_to_trace(board, selection)[0] == [[0, 0, 0, 0, 0], [0, 1, 1, 1, 0], [0, 0, 0, 0, 0]]
    prediction = PredictStep.about(board, selection).prediction
    assert (prediction.frame, prediction.alive) == ((98, 79, 5, 3), [(1, 1), (2, 1), (3, 1)])
    assert prediction.answer == {(2, 0), (2, 1), (2, 2)}


@pytest.mark.parametrize(("grid", "corner"), [("", 10**15), (":P2000,2000", 0), (":T2000,2000", 0)])
def test_a_part_of_a_board_that_is_too_large_for_a_step_is_predicted_rightly(grid, corner):
    board = loads(f"x = 0, y = 0, rule = B36/S23{grid}\n!")
    board.paint([*soup(1, 20, 20, (corner, corner), 0.4), *((corner + x, corner + 1999) for x in range(9))])
    prediction = PredictStep.about(board, Rect(corner, corner, 9, 9)).prediction
    board.advance()
    assert prediction.answer == {(x, y) for x in range(9) for y in range(9) if (corner + x, corner + y) in live(board)}
    assert prediction.answer


@pytest.mark.parametrize(("board", "cause"), [("[[0]]", "nothing to predict"), ("70o!", "too much")])
def test_what_cannot_be_predicted(board, cause):
    with pytest.raises(PatternError, match=cause):
        PredictStep.about(loads(board), None)
