"""What guests' own boards start from: the last copy of the shared board."""

from collections.abc import Callable
from dataclasses import replace

from lifeboard.board import Board
from lifeboard.errors import RefusedError
from lifeboard.life.quota import Quota
from lifeboard.message import Message, in_turn, say
from lifeboard.rooms.game.game import Game
from lifeboard.rooms.game.initial_boards import InitialBoard, empty_board
from lifeboard.rooms.live_board import LiveBoard
from lifeboard.rooms.people.roster import Roster

OWN_PLACEMENT = 1
"""No shared board has this placement, so a stroke that was meant for a guest's own board cannot land there."""
HANDED_OUT = say("The host has handed out a new board. Undo brings yours back.")
NOT_COPIED = say("The shared board could not be copied.")


class Handout:
    def __init__(self, roster: Roster, copy_of_shared: Callable[[Quota], Board]) -> None:
        self._number, self._copy_of_shared = roster.handouts, copy_of_shared

    def new_board(self, quota: Quota) -> LiveBoard:
        """Make the board of a guest who has none yet."""
        try:
            initial, notice = self._initial_board(quota), None
        except RefusedError as error:
            initial, notice = empty_board(quota), in_turn([NOT_COPIED, error.message])
        live = LiveBoard(Game(initial, OWN_PLACEMENT))
        live.handout_number, live.game.notice = self._number, notice
        return live

    def is_new_to(self, live: LiveBoard) -> bool:
        return live.handout_number < self._number

    def open_on(self, live: LiveBoard, warning: Message | None = None) -> None:
        """Replace a board that its guest has used. The `warning` says why no copy of their drawing was stored."""
        try:
            history = live.game.history
            earlier = history.before_handout
            live.open(self._initial_board)
            history.mark_handout(earlier)
            live.game.stop(in_turn([HANDED_OUT, warning]))
        except RefusedError as error:
            live.game.stop(in_turn([NOT_COPIED, error.message]))
        live.handout_number = self._number

    def _initial_board(self, quota: Quota) -> InitialBoard:
        board = self._copy_of_shared(quota)
        board.about = replace(board.about, edited=frozenset())  # The host wrote it, so it is not the guest's work.
        return InitialBoard(board, caption=False)
