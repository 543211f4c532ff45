"""The boards that a game can start from."""

from collections.abc import Callable
from dataclasses import dataclass

from lifeboard.board import Board, board_of
from lifeboard.library.scenes import Scene, opening_pattern
from lifeboard.life.quota import Quota
from lifeboard.rooms.game.cell_edits import emptied


@dataclass(frozen=True)
class InitialBoard:
    board: Board
    scene: Scene | None = None
    """The view and speed that go with it, if it is one of ours."""
    caption: bool = True
    """Whether pages should show its author and comments without being asked."""


MakeBoard = Callable[[Quota], InitialBoard]


def default_board(quota: Quota) -> InitialBoard:
    return InitialBoard(board_of(opening_pattern(), quota), caption=False)


def empty_board(quota: Quota) -> InitialBoard:
    return InitialBoard(emptied(default_board(quota).board))


def scene_board(scene: Scene, quota: Quota) -> InitialBoard:
    return InitialBoard(board_of(scene.pattern(), quota), scene, caption=False)
