import pytest

from lifeboard.board import board_of
from lifeboard.library.greetings import GREETINGS, greeting_pattern
from lifeboard.life.geometry import Rect
from lifeboard.life.quota import Quota


@pytest.mark.parametrize("greeting", GREETINGS, ids=lambda greeting: str(greeting.size))
def test_a_greeting_stays_in_the_free_area_and_goes_on_moving(greeting):
    free = Rect(9, 7, *greeting.size)
    board = board_of(greeting_pattern((100, 60), free), Quota())
    assert board.population >= 3 * len(greeting.parts)
    for _ in range(200):
        assert free.holds(board.bounds)
        board.advance()
    assert board.identify().kind == "oscillator"
    assert "smile" not in greeting.parts or board.census()["pulsar"] == 1 + ("pulsar" in greeting.parts)


def test_a_screen_too_small_for_any_greeting_gets_an_empty_board():
    assert board_of(greeting_pattern((2, 9), Rect(0, 0, 2, 9)), Quota()).population == 0
