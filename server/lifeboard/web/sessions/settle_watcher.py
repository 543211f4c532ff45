"""Finds out when a board settles or dies out, by running a copy of it a little ahead of the game."""

from contextlib import suppress

import gevent

from lifeboard.board import Board
from lifeboard.errors import RefusedError
from lifeboard.life.analysis.endings import Ending, EndingDetector
from lifeboard.life.analysis.job import Job
from lifeboard.life.analysis.recording import MOST_RECORDED_EFFORT
from lifeboard.life.quota import Quota
from lifeboard.message import say
from lifeboard.rooms.game.timeline import Checkpoint
from lifeboard.web.sessions.game_loop import GameLoop

GENERATIONS_AHEAD = 250
"""Enough to see that a population is steady."""
LARGEST_BYTES = 2**21

Search = tuple[EndingDetector, Job[Ending | None]]


def copy_to_search(loop: GameLoop, edit: Checkpoint) -> Board:
    if edit.population > MOST_RECORDED_EFFORT or edit.size > LARGEST_BYTES:
        raise RefusedError(say("This board is too large to tell when it settles."))
    return loop.read(lambda _: edit.board().detached(Quota.scratch()))


class SettleWatcher:
    def __init__(self, loop: GameLoop) -> None:
        self._loop = loop
        self._position: tuple[Checkpoint, int] | None = None
        self._edit: Checkpoint | None = None
        """The edit from which the search began. It stays set when the search is over, so that none begins again."""
        self._search: Search | None = None
        self._is_running = False

    def follow(self, position: tuple[Checkpoint, int] | None) -> None:
        """`position` is the game's last edit, and the generations since. None ends the search."""
        self._position = position
        if not self._is_running and self._has_work():
            self._is_running = True
            gevent.spawn(self._run)

    def _has_work(self) -> bool:
        if self._position is None or self._position[0] is not self._edit:
            self._edit = self._search = None
            return self._position is not None and self._position[1] > 0
        return self._search is not None and self._search[0].generation < self._position[1] + GENERATIONS_AHEAD

    def _run(self) -> None:
        try:
            while self._position and self._has_work():
                edit, passed = self._position
                search, self._search, self._edit = self._search, None, edit
                with suppress(RefusedError):  # The board is too large to search, so no ending will be told.
                    self._continue(search or self._begin(edit), edit, passed)
        finally:
            self._is_running = False

    def _begin(self, edit: Checkpoint) -> Search:
        board = copy_to_search(self._loop, edit)
        detector = EndingDetector(board.engine, board.rule_now)
        return detector, detector.searching()

    def _continue(self, search: Search, edit: Checkpoint, passed: int) -> None:
        search[0].goal = passed
        if (done := self._loop.scheduler.analyse_in_background(search[1])) is None:
            self._search = search
        elif ending := done[0]:
            self._loop.update(lambda live: setattr(live, "ending", (edit, ending)))
