"""The boards that a game can start from."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from lifeboard.board import Board, board_of
from lifeboard.languages import ENGLISH, Language
from lifeboard.library.greetings import greeting_pattern
from lifeboard.library.scenes import Scene, opening_pattern
from lifeboard.life.geometry import Rect, Size
from lifeboard.life.quota import Quota
from lifeboard.rooms.game.cell_edits import emptied

Template = Literal["greeting", "empty"]


@dataclass(frozen=True)
class InitialBoard:
    board: Board
    scene: Scene | None = None
    """The view and speed that go with it, if it is one of ours."""
    caption: bool = True
    """Whether pages should show its author and comments without being asked."""
    template: Template | None = None
    """If set, the board is made again from this to fit the first screen that shows it."""


MakeBoard = Callable[[Quota], InitialBoard]


def default_board(quota: Quota, language: Language = ENGLISH) -> InitialBoard:
    return InitialBoard(board_of(opening_pattern(language), quota), caption=False, template="greeting")


def empty_board(quota: Quota) -> InitialBoard:
    return InitialBoard(emptied(default_board(quota).board), template="empty")


def screen_board(template: Template, size: Size, free: Rect, quota: Quota, language: Language) -> InitialBoard:
    """`free` is the part of the board that no control covers."""
    board = board_of(greeting_pattern(size, free & Rect(0, 0, *size), language), quota)
    return InitialBoard(emptied(board) if template == "empty" else board, caption=False)
