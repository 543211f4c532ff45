"""The games that rooms begin with."""

from collections.abc import Callable

import numpy as np

from lifeboard.board import board_of
from lifeboard.errors import PatternError
from lifeboard.library.scenes import opening_pattern
from lifeboard.rooms.game.cell_edits import emptied
from lifeboard.rooms.game.game import Game, InitialBoard

OWN_PLACEMENT = 1
"""No shared board has it, so a stroke meant for a guest's own board cannot land there."""


def usual_opening() -> InitialBoard:
    return InitialBoard(board_of(opening_pattern()), caption=False)


def empty_opening() -> InitialBoard:
    return InitialBoard(emptied(usual_opening().board))


def new_game(opening: InitialBoard, placement: int = 0) -> Game:
    return Game(opening, np.random.default_rng(), placement)


def handed_out(make_opening: Callable[[], InitialBoard], handout: int) -> Game:
    """A guest's own board."""
    try:
        opening, notice = make_opening(), None
    except PatternError as error:
        opening, notice = empty_opening(), f"The shared board could not be copied. {error}"
    game = new_game(opening, OWN_PLACEMENT)
    game.handout, game.notice = handout, notice
    return game
