"""The boards of lessons' steps. They are shown in place of the shared board and guests' own, which stay untouched.

Each person has a board for each step. It is stored once they have drawn on it, and its drawing is then their draft.
"""

import time
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from hashlib import blake2b
from typing import NamedTuple

import gevent

from lifeboard.errors import PatternError
from lifeboard.learn.lessons.boards import step_board, step_scene
from lifeboard.learn.lessons.model import MAX_TRY_CELLS, Step
from lifeboard.life.analysis.census import Cell
from lifeboard.life.quota import Quota
from lifeboard.rooms.game.game import Game
from lifeboard.rooms.game.initial_boards import InitialBoard
from lifeboard.rooms.game.playback import play
from lifeboard.rooms.live_board import LiveBoard
from lifeboard.rooms.teaching.records import Answer, Attempt, Draft
from lifeboard.rooms.teaching.run import Run
from lifeboard.store import codec
from lifeboard.store.runs import draft_code, drafts_code
from lifeboard.web.runtime.scheduler import WorkScheduler
from lifeboard.web.runtime.workers import Result
from lifeboard.web.saving.repository import BoardRepository
from lifeboard.web.saving.serialization import restored
from lifeboard.web.sessions.board_session import BoardSession
from lifeboard.web.sessions.game_loop import GameLoop

DRAIN_SECONDS = 0.02


class BoardKey(NamedTuple):
    run: Run
    step: int
    member: str | None
    """The device under which it is stored. None for the board that the whole class sees."""
    hides_future: bool

    @classmethod
    def at(cls, run: Run, step: int, student: str | None) -> "BoardKey":
        """Where a student's devices each have a board at this step, it is the one that was last drawn on."""
        drawings = run.drawings(student, step) if student else []
        hides_future = step in run.marks.predictions and not run.is_revealed(student, step)
        return cls(run, step, drawings[-1].member if drawings else student and run.student_of(student), hides_future)

    @classmethod
    def now(cls, run: Run, student: str | None) -> "BoardKey":
        return cls.at(run, run.step_of(student), student)

    @property
    def code(self) -> str:
        return draft_code(self.run.id, self.step, self.member)


class StepBoardSession(BoardSession):
    is_stored = False
    is_late = False
    """Whether it was drawn on after its step had closed."""
    on_drawing: Callable[[Answer, bool], None] | None = None
    """Called with the drawing and `is_late` whenever the board is about to be saved."""

    def close(self) -> None:
        super().close()
        self.on_drawing = None

    def _write(self) -> str | None:
        def drawing(live: LiveBoard) -> Answer | None:
            game = live.unguarded_game
            if not (self.is_stored or game.work or game.replaced or game.history.can_undo):
                return None
            if game.last_edit.population > MAX_TRY_CELLS:
                return Answer(is_on_board=True)
            return Answer(tuple(sorted(map(tuple, game.last_edit.board().cells().tolist()))))

        if (answer := self.loop.read(drawing)) is None:
            return None
        self.is_stored = True
        if self.on_drawing and not self.loop.failed_to_load:
            self.on_drawing(answer, self.is_late)
        return super()._write()


class ShownBoardSession(BoardSession):
    def _write(self) -> None:
        """It only shows work that is stored elsewhere."""


def initial_board(step: Step, quota: Quota, cells: Collection[Cell] | None = None) -> InitialBoard:
    return InitialBoard(step_board(step, quota, cells), step_scene(step), caption=False)


def carry_drawing(step: BoardSession, shared: BoardSession) -> None:
    """Open a step's drawing on a room's board, unless that holds work of its own."""

    def drawn(live: LiveBoard) -> bytes | None:
        work = live.unguarded_game.work
        return codec.packed(codec.parts_of(work.shown.board())) if work else None

    def open_if_unused(data: bytes, live: LiveBoard) -> None:
        if not live.game.work:
            live.open(lambda quota: InitialBoard(codec.unpacked(data, quota), caption=False))

    with suppress(PatternError):  # The drawing is kept in My boards in any case.
        if data := step.loop.read(drawn):
            shared.replace(partial(open_if_unused, data), kept=None)


class StepBoards:
    def __init__(self, shared: BoardSession, repository: BoardRepository, scheduler: WorkScheduler) -> None:
        self.loaded: dict[BoardKey, StepBoardSession] = {}
        self.closing: dict[BoardSession, gevent.Greenlet[..., None]] = {}
        """Boards that are out of use, until the commands that wait for them have been applied and saved."""
        self.on_work: Callable[[Run, str], None] = lambda run, member: None
        """Called when a student's drawing has changed their draft."""
        self._shared, self._repository, self._scheduler = shared, repository, scheduler

    def board_of(self, key: BoardKey) -> StepBoardSession:
        if key not in self.loaded:
            quota = Quota(self._scheduler.account_of(key.member)) if key.member else self._shared.loop.quota
            loop = GameLoop(lambda: self._load(key, board), self._scheduler, quota)
            # A run that someone has to themself is erased unasked in time, and must not take their copies with it.
            source = key.member and (self._shared.code if key.run.state.solo else drafts_code(key.run.id))
            board = StepBoardSession(key.code, key.member or self._shared.owner, loop, self._repository, source)
            board.on_drawing = partial(self._note_drawing, key)
            self.loaded[key] = board
        return self.loaded[key]

    def read(self, key: BoardKey, read: Callable[[LiveBoard], Result]) -> Result:
        """The board may be one that no page is at."""
        try:
            return self.board_of(key).loop.read(read)
        finally:
            self._close_if_unused(key)

    def update(self, key: BoardKey, change: Callable[[LiveBoard], Result]) -> tuple[Result, str | None]:
        """Like `read`, but the board is then saved. Also returns the reason if that could not be done."""
        board = self.board_of(key)
        try:
            result = board.loop.update(change)
            board.is_late = bool(key.member and key.run.is_closed(key.member, key.step))
            board.autosaver.note_change()
            return result, board.autosaver.save()
        finally:
            self._close_if_unused(key)

    def board_of_work(self, run: Run, work: Attempt | Draft) -> BoardSession:
        """A board with this drawing, which cannot be drawn on and so is never stored."""
        step, code = run.lesson.steps[work.step], draft_code(run.id, work.step, work.member)

        def load() -> Callable[[Quota], LiveBoard]:
            if work.answer.is_on_board and (stored := self._repository.run(lambda database: database.contents(code))):
                return partial(restored, stored, scene=step_scene(step))
            cells = work.answer.cells
            return lambda quota: LiveBoard(Game(initial_board(step, quota, cells), _placement(str(cells))))

        return ShownBoardSession(
            "", self._shared.owner, GameLoop(load, self._scheduler, self._shared.loop.quota), self._repository
        )

    def close_unused(self) -> None:
        """Call this once the pages have left the boards of the steps that they are no longer at."""
        for key in list(self.loaded):
            self._close_if_unused(key)

    def _close_if_unused(self, key: BoardKey) -> None:
        if key in self.loaded and not (key.run.state.opened_at and key == BoardKey.now(key.run, key.member)):
            board = self.loaded.pop(key)
            self.closing[board] = gevent.spawn(self._close, key, board)

    def _note_drawing(self, key: BoardKey, answer: Answer, is_late: bool) -> None:
        if key.member:
            before = key.run.drawings(key.member, key.step)
            if key.run.keep_drawing(key.member, key.step, answer, is_late) not in before:
                self.on_work(key.run, key.member)

    def _close(self, key: BoardKey, board: StepBoardSession) -> None:
        while not board.loop.is_idle:
            gevent.sleep(DRAIN_SECONDS)
        board.autosaver.save()
        if board.is_stored and not key.run.state.opened_at:
            with suppress(PatternError):  # The drawing is still among the run's boards.
                board.keep_copy()
        del self.closing[board]
        if board.autosaver.is_saved or key in self.loaded:
            board.close()
        else:  # The disk is refusing it, so it stays in memory.
            self.loaded[key] = board

    def _load(self, key: BoardKey, board: StepBoardSession) -> Callable[[Quota], LiveBoard]:
        gevent.wait([task for other, task in self.closing.items() if other.code == key.code and other is not board])
        step = key.run.lesson.steps[key.step]
        if step.kind != "predict" and (draft := self._repository.run(lambda database: database.contents(key.code))):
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
