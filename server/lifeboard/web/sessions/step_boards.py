"""The boards of lessons' steps. They are shown in place of the shared board and guests' own, which stay untouched.

Each person has a board for each step. It is stored, as a draft, once they have drawn on it.
"""

import time
from collections.abc import Callable, Collection
from functools import partial
from hashlib import blake2b
from typing import NamedTuple

import gevent

from lifeboard.learn.lessons.boards import step_board, step_scene
from lifeboard.learn.lessons.model import Step
from lifeboard.life.analysis.census import Cell
from lifeboard.life.quota import Quota
from lifeboard.rooms.classroom.roster import Roster
from lifeboard.rooms.game.game import Game
from lifeboard.rooms.game.initial_boards import InitialBoard
from lifeboard.rooms.game.playback import play
from lifeboard.rooms.live_board import LiveBoard
from lifeboard.rooms.teaching.run import Run
from lifeboard.store.database import Database
from lifeboard.store.runs import draft_code
from lifeboard.web.runtime.scheduler import WorkScheduler
from lifeboard.web.saving.repository import BoardRepository
from lifeboard.web.saving.serialization import restored
from lifeboard.web.sessions.board_session import BoardSession
from lifeboard.web.sessions.game_loop import GameLoop

DRAIN_SECONDS = 0.02


class BoardKey(NamedTuple):
    run: Run
    step: int
    member: str | None
    """None for the board that the whole class sees."""
    hides_future: bool

    @classmethod
    def now(cls, run: Run, member: str | None) -> "BoardKey":
        step = run.step_of(member)
        return cls(run, step, member, step in run.predictions and not run.is_revealed(member, step))

    @property
    def code(self) -> str:
        return draft_code(self.run.id, self.step, self.member)


class StepBoardSession(BoardSession):
    is_stored = False

    def _write(self) -> str | None:
        self.is_stored |= self.loop.read(lambda live: bool(live.unguarded_game.work or live.unguarded_game.replaced))
        return super()._write() if self.is_stored else None


def initial_board(step: Step, quota: Quota, cells: Collection[Cell] | None = None) -> InitialBoard:
    return InitialBoard(step_board(step, quota, cells), step_scene(step), caption=False)


class StepBoards:
    def __init__(
        self, shared: BoardSession, roster: Roster, repository: BoardRepository, scheduler: WorkScheduler
    ) -> None:
        self.loaded: dict[BoardKey, StepBoardSession] = {}
        self.closing: dict[BoardSession, gevent.Greenlet[..., None]] = {}
        """Boards that are out of use, until the commands that wait for them have been applied and saved."""
        self._shared, self._roster, self._repository, self._scheduler = shared, roster, repository, scheduler

    def board_of(self, key: BoardKey) -> BoardSession:
        if key not in self.loaded:
            quota = Quota(self._scheduler.account_of(key.member)) if key.member else self._shared.loop.quota
            loop, owner = GameLoop(lambda: self._load(key, board), self._scheduler, quota), key.member
            board = self.loaded[key] = StepBoardSession(key.code, owner or self._shared.owner, loop, self._repository)
        return self.loaded[key]

    def board_of_try(self, step: Step, cells: Collection[Cell]) -> BoardSession:
        """A board that cannot be drawn on, and so is never stored."""

        def build(quota: Quota) -> LiveBoard:
            return LiveBoard(Game(initial_board(step, quota, cells), _placement(str(cells))))

        loop = GameLoop(lambda: build, self._scheduler, self._shared.loop.quota)
        return StepBoardSession("", self._shared.owner, loop, self._repository)

    def close_unused(self, open_runs: Collection[Run]) -> None:
        """Call this once the pages have left the boards of the steps that they are no longer at."""
        for key in [key for key in self.loaded if key.run not in open_runs or key != BoardKey.now(key.run, key.member)]:
            board = self.loaded.pop(key)
            self.closing[board] = gevent.spawn(self._close, key, board)

    def _close(self, key: BoardKey, board: StepBoardSession) -> None:
        while not board.loop.is_idle:
            gevent.sleep(DRAIN_SECONDS)
        board.autosaver.save()
        del self.closing[board]
        if board.autosaver.is_saved or key in self.loaded:
            board.close()
        else:  # The disk is refusing it, so it stays in memory.
            self.loaded[key] = board

    def _load(self, key: BoardKey, board: StepBoardSession) -> Callable[[Quota], LiveBoard]:
        gevent.wait([task for other, task in self.closing.items() if other.code == key.code and other is not board])
        step = key.run.lesson.steps[key.step]
        for device in self._roster.devices_of(key.member) if key.member else [None]:
            read = partial(Database.contents, code=key._replace(member=device).code)
            if step.kind != "predict" and (draft := self._repository.run(read)):
                board.is_stored = True
                return partial(restored, draft, scene=step_scene(step))

        def build(quota: Quota) -> LiveBoard:
            live = LiveBoard(Game(initial_board(step, quota), _placement(key.code)), hides_future=key.hides_future)
            live.id = key.run.id
            if step.plays:
                play(live.game, time.perf_counter())
            return live

        return build


def _placement(name: str) -> int:
    """The same after a restart, and another for each board, so that a stroke lands only where it was meant to."""
    return int.from_bytes(blake2b(name.encode(), digest_size=6).digest())
