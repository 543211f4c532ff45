"""A room's boards in memory, by key. All are loaded, saved and closed alike, and differ in how a new one begins.

Each person has a board for each step of a run. It is stored once they have drawn on it, and is then their draft.
"""

import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from hashlib import blake2b
from typing import Protocol

import gevent

from lifeboard.errors import RefusedError
from lifeboard.formats.pattern import annotation_of
from lifeboard.learn.lessons.boards import step_board, step_scene
from lifeboard.learn.lessons.kinds.base import Answer, Step
from lifeboard.life.analysis.census import Cell
from lifeboard.life.quota import Quota
from lifeboard.rooms.classroom.seats import SHARED, BoardKey
from lifeboard.rooms.game.game import Game
from lifeboard.rooms.game.initial_boards import InitialBoard
from lifeboard.rooms.game.playback import play
from lifeboard.rooms.game.step_words import StepWords
from lifeboard.rooms.live_board import LiveBoard
from lifeboard.rooms.teaching.records import QUICK_QUESTION
from lifeboard.store.database import own_board_code
from lifeboard.store.runs import draft_code, drafts_code
from lifeboard.web.runtime.scheduler import WorkScheduler
from lifeboard.web.saving.repository import BoardRepository
from lifeboard.web.saving.serialization import restored
from lifeboard.web.sessions.board_session import BoardSession
from lifeboard.web.sessions.game_loop import BuildBoard, GameLoop

DRAIN_SECONDS = 0.02


class PoolOwner(Protocol):
    code: str
    owner: str

    def is_in_use(self, key: BoardKey) -> bool: ...

    def board_builder(self, key: BoardKey) -> BuildBoard:
        """What makes the shared board, or a guest's own, when none is stored."""

    def note_drawing(self, key: BoardKey, answer: Answer, is_late: bool) -> None:
        """Called when the board of a step is about to be saved."""


def initial_board(step: Step, quota: Quota, cells: Collection[Cell] | None = None) -> InitialBoard:
    return InitialBoard(step_board(step, quota, cells), step_scene(step), caption=False)


class BoardPool:
    def __init__(self, room: PoolOwner, repository: BoardRepository, scheduler: WorkScheduler) -> None:
        self.loaded: dict[BoardKey, BoardSession] = {}
        self._closing: dict[BoardSession, gevent.Greenlet[..., None]] = {}
        """Boards that are out of use, until the commands that wait for them have been applied and saved."""
        self._room, self._repository, self._scheduler = room, repository, scheduler

    @property
    def sessions(self) -> list[BoardSession]:
        return [*self.loaded.values(), *self._closing]

    def code_of(self, key: BoardKey) -> str:
        """Where the board is stored."""
        if key.run:
            return draft_code(key.run.id, key.step, key.member)
        return own_board_code(self._room.code, key.member) if key.member else self._room.code

    def get(self, key: BoardKey) -> BoardSession:
        if key.member and (board := self.loaded.get(key)) and board.loop.failed_to_load and board.loop.is_idle:
            self.loaded.pop(key).close()  # There may be enough memory to load it by now.
        if key not in self.loaded:
            self.loaded[key] = self._new_session(key)
        return self.loaded[key]

    @contextmanager
    def visiting(self, key: BoardKey) -> Iterator[BoardSession]:
        """A board that no page may be at. If none is, it is closed again afterwards."""
        try:
            yield self.get(key)
        finally:
            self.close_if_unused(key)

    def close_unused(self) -> None:
        """Call this once the pages have left the boards that they are no longer seated at."""
        for key in list(self.loaded):
            self.close_if_unused(key)

    def close_if_unused(self, key: BoardKey) -> None:
        if key in self.loaded and not self._room.is_in_use(key):
            self.close(key)

    def close(self, key: BoardKey) -> None:
        board = self.loaded.pop(key)
        self._closing[board] = gevent.spawn(self._close, key, board)

    def wait_until_closed(self) -> None:
        """Wait until the boards that are out of use have been stored, with any copies of them."""
        gevent.wait(list(self._closing.values()))

    def _new_session(self, key: BoardKey) -> BoardSession:
        if key.member and not key.answer:
            quota = Quota(self._scheduler.account_of(key.member))
        else:
            quota = Quota() if key == SHARED else self.get(SHARED).loop.quota
        # A run that someone has to themself is erased unasked in time, and must not take their copies with it.
        source = drafts_code(key.run.id) if key.run and not key.run.state.student else self._room.code
        loop = GameLoop(lambda: self._load(key, board), self._scheduler, quota)
        board = BoardSession(
            self.code_of(key), key.member or self._room.owner, loop, self._repository, key.member and source
        )
        board.is_read_only = bool(key.answer)
        board.on_drawing = partial(self._room.note_drawing, key) if key.run else None
        return board

    def _load(self, key: BoardKey, board: BoardSession) -> BuildBoard:
        earlier = [task for other, task in self._closing.items() if other.code == board.code and other is not board]
        gevent.wait(earlier if not key.answer else [])
        step = key.run.lesson.steps[key.step] if key.run else None
        may_be_stored = key.answer.is_on_board if key.answer else not (step and step.hides_future)
        contents, listing = self._repository.run(
            lambda database: (database.contents(board.code) if may_be_stored else None, database.listing(board.code))
        )
        if contents:
            board.is_stored = True
            scene = step_scene(step) if step else None
            build: BuildBoard = partial(restored, contents, title=listing.title if listing else "", scene=scene)
        else:
            build = partial(new_step_board, key, board.code) if step else self._room.board_builder(key)
        return partial(_with_step_words, build, key)

    def _close(self, key: BoardKey, board: BoardSession) -> None:
        while not board.loop.is_idle:
            gevent.sleep(DRAIN_SECONDS)
        board.autosaver.save()
        if key.run and not key.run.is_open and board.is_stored and not board.is_read_only:
            with suppress(RefusedError):  # The drawing is still among the run's boards.
                board.keep_copy()
        del self._closing[board]
        if board.autosaver.is_saved or key in self.loaded:
            board.close()
        else:  # The disk is refusing it, so it stays in memory.
            self.loaded[key] = board


def new_step_board(key: BoardKey, code: str, quota: Quota) -> LiveBoard:
    assert key.run
    step, cells = key.run.lesson.steps[key.step], key.answer.cells if key.answer else None
    # The placement outlasts a restart and differs between boards, so a stroke lands only where it was meant to.
    placement = int.from_bytes(blake2b((str(cells) if key.answer else code).encode(), digest_size=6).digest())
    live = LiveBoard(Game(initial_board(step, quota, cells), placement), hides_future=key.hides_future)
    live.id = key.run.id
    if step.plays and not key.answer:
        play(live.game, time.perf_counter())
    return live


def _with_step_words(build: BuildBoard, key: BoardKey, quota: Quota) -> LiveBoard:
    live = build(quota)
    if key.run and key.run.authorship.is_ready_made:
        step = key.run.lesson.steps[key.step]
        labels = () if key.run.state.lesson_id == QUICK_QUESTION else step.labels
        live.game.step_words = StepWords(step.title, frozenset(annotation_of((one.at,), one.text) for one in labels))
    return live
