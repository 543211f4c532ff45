"""Finding out, on a copy and a little ahead of the game, when a board settles or dies out."""

from contextlib import suppress

import gevent

from lifeboard.errors import PatternError
from lifeboard.life.analysis.settling import MOST_EFFORT, Ending, SettleDetector
from lifeboard.life.analysis.work import Work
from lifeboard.life.limits import SHARE, Share
from lifeboard.life.reshape import detached
from lifeboard.rooms.game.game import Game
from lifeboard.rooms.game.timeline import Checkpoint
from lifeboard.web.sessions.game_loop import GameLoop

LEAD = 250
"""Enough generations to see that a population is steady."""
LARGEST_BYTES = 2**21


class SettleWatcher:
    def __init__(self, loop: GameLoop) -> None:
        self._loop = loop
        self._position: tuple[Checkpoint, int] | None = None
        self._edit: Checkpoint | None = None
        """The one that is being scouted from, or has been."""
        self._search: tuple[SettleDetector, Work[Ending | None]] | None = None
        self._is_running = False

    def note(self, position: tuple[Checkpoint, int] | None) -> None:
        """The game's last edit, and the generations since. None when there is no more to look for."""
        self._position = position
        if not self._is_running and self._has_work():
            self._is_running = True
            gevent.spawn(self._run)

    def _has_work(self) -> bool:
        if self._position is None or self._position[0] is not self._edit:
            self._edit = self._search = None
            return self._position is not None and self._position[1] > 0
        return self._search is not None and self._search[0].generation < self._position[1] + LEAD

    def _run(self) -> None:
        try:
            while self._position and self._has_work():
                edit, passed = self._position
                search, self._search, self._edit = self._search, None, edit
                with suppress(PatternError):  # It has outgrown its memory, and nothing will be said of it.
                    self._go_on(search or self._begin(edit), edit, passed)
        finally:
            self._is_running = False

    def _begin(self, edit: Checkpoint) -> tuple[SettleDetector, Work[Ending | None]]:
        def copy(_game: Game) -> SettleDetector:
            SHARE.set(Share())
            board = edit.board()
            return SettleDetector(detached(board.engine), board.rule)

        if edit.population > MOST_EFFORT or edit.size > LARGEST_BYTES:
            raise PatternError("It is too large to scout.")
        scout = self._loop.call(copy)
        return scout, scout.searching()

    def _go_on(self, search: tuple[SettleDetector, Work[Ending | None]], edit: Checkpoint, passed: int) -> None:
        def tell(game: Game) -> None:
            if ending and game.last_edit is edit:
                game.ending, game.revision = (edit, ending), game.revision + 1

        search[0].goal = passed
        if (done := self._loop.crew.scout_a_little(search[1])) is None:
            self._search = search
        elif ending := done[0]:
            self._loop.call(tell)
