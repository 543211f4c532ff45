"""The guests' own boards in one room: loading them, and giving each the latest handout."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import gevent
from gevent.lock import Semaphore

from lifeboard.errors import PatternError
from lifeboard.life.quota import Quota
from lifeboard.rooms.classroom.handouts import Handout
from lifeboard.rooms.classroom.roster import Roster
from lifeboard.rooms.live_board import LiveBoard
from lifeboard.store import codec
from lifeboard.store.database import StoreError, own_board_code
from lifeboard.web.runtime.scheduler import WorkScheduler
from lifeboard.web.saving.repository import BoardRepository
from lifeboard.web.saving.serialization import restored
from lifeboard.web.sessions.board_session import BoardSession, NoCopyError
from lifeboard.web.sessions.game_loop import GameLoop

OTHER_KEPT = "The drawing from your other device is in My boards."


class OwnBoards:
    def __init__(
        self, code: str, roster: Roster, used: set[str], repository: BoardRepository, scheduler: WorkScheduler
    ) -> None:
        self.loaded: dict[str, BoardSession] = {}
        """By the member under which each is stored."""
        self.used = used
        """The members who have done something with their board. Only those boards are stored."""
        self.on_no_copy: Callable[[], None] = lambda: None
        """Called when a handout replaces a guest's drawing of which no copy could be stored."""
        self.save_class: Callable[[], object] = lambda: None
        self._code, self._roster, self._repository, self._scheduler = code, roster, repository, scheduler
        self._shared_copy: bytes | None = None
        self._is_copy_saved = True
        self._handout_locks: dict[str, Semaphore] = {}

    def holder_of(self, student: str) -> str:
        """The member under which a student's board is stored: the newest of their devices that has used one."""
        return next((one for one in reversed(self._roster.devices_of(student)) if one in self.used), student)

    def board_of(self, member: str) -> BoardSession:
        if (board := self.loaded.get(member)) and board.loop.failed_to_load and board.loop.is_idle:
            self.loaded.pop(member).close()  # There may be enough memory to load it by now.
        if member not in self.loaded:
            code, quota = own_board_code(self._code, member), Quota(self._scheduler.account_of(member))
            loop = GameLoop(lambda: self._load(code), self._scheduler, quota)
            self.loaded[member] = BoardSession(code, member, loop, self._repository, self._code)
            if member in self.used:
                gevent.spawn(self._open_handout, self.loaded[member])
        return self.loaded[member]

    def keep_others(self, student: str) -> None:
        """Put the boards of the student's other devices in the My boards of their newest, and tell them so."""
        devices, holder = self._roster.devices_of(student), self.holder_of(student)
        for member in self.used.intersection(devices) - {holder}:
            (other := self.board_of(member)).owner = devices[-1]
            with suppress(PatternError):
                if other.keep_copy():
                    self.board_of(holder).loop.update(lambda live: setattr(live.unguarded_game, "notice", OTHER_KEPT))

    def copy_from(self, shared: BoardSession) -> None:
        parts = shared.loop.read(lambda live: codec.parts_of(live.game.board))
        self._shared_copy, self._is_copy_saved = self._repository.compressors.run(lambda: codec.packed(parts)), False

    def renew(self) -> list[BoardSession]:
        """Open any new handout on the used boards. Returns the unused ones, to close once their pages have moved."""
        unused = [self.loaded.pop(member) for member in self.loaded.keys() - self.used]
        for board in self.loaded.values():
            gevent.spawn(self._open_handout, board)
        return unused

    def save_copy(self) -> None:
        if not self._is_copy_saved and (copy := self._shared_copy):
            self._repository.run(lambda database: database.put_handout(self._code, copy))
            self._is_copy_saved = copy is self._shared_copy

    def _load(self, code: str) -> Callable[[Quota], LiveBoard]:
        contents = self._repository.run(lambda database: database.contents(code))
        return partial(restored, contents) if contents else self._handout().new_board

    def _handout(self) -> Handout:
        if self._shared_copy is None:
            stored = self._repository.run(lambda database: database.handout(self._code))
            self._shared_copy = self._shared_copy or stored  # A new copy may have been taken during the query.
        return Handout(self._roster, partial(codec.unpacked, self._shared_copy))

    def _open_handout(self, board: BoardSession) -> None:
        with self._handout_locks.setdefault(board.code, Semaphore()), suppress(PatternError, StoreError):
            handout = self._handout()
            if not board.loop.read(handout.is_new_to):
                return
            self.save_class()  # A board that was stored with a newer handout than its room would skip the next one.
            try:
                kept = board.keep_copy()
            except NoCopyError as error:  # This is no reason to stop a lesson.
                board.replace(partial(handout.open_on, warning=str(error)), kept=None)
                self.on_no_copy()
            else:
                board.replace(handout.open_on, kept)
