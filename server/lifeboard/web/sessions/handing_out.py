"""The copy of the shared board that guests' own boards start from: taking it, storing it, and opening it on theirs."""

from collections import defaultdict
from contextlib import suppress
from functools import partial

from gevent.lock import Semaphore

from lifeboard.errors import RefusedError
from lifeboard.rooms.classroom.handouts import Handout
from lifeboard.rooms.people.roster import Roster
from lifeboard.store import codec
from lifeboard.store.database import StoreError
from lifeboard.web.saving.autosave import Autosaver
from lifeboard.web.saving.repository import BoardRepository
from lifeboard.web.sessions.board_session import BoardSession, NoCopyError


class HandingOut:
    def __init__(self, code: str, roster: Roster, repository: BoardRepository, class_saver: Autosaver) -> None:
        self._code, self._roster, self._repository, self._class_saver = code, roster, repository, class_saver
        self._copy: bytes | None = None
        self._is_copy_saved = True
        self._locks = defaultdict[str, Semaphore](Semaphore)

    def copy_from(self, shared: BoardSession) -> None:
        parts = shared.loop.read(lambda live: codec.parts_of(live.game.board))
        self._copy, self._is_copy_saved = self._repository.compressors.run(lambda: codec.packed(parts)), False

    def save_copy(self) -> None:
        if not self._is_copy_saved and (copy := self._copy):
            self._repository.run(lambda database: database.put_handout(self._code, copy))
            self._is_copy_saved = copy is self._copy

    def latest(self) -> Handout:
        if self._copy is None:
            stored = self._repository.run(lambda database: database.handout(self._code))
            self._copy = self._copy or stored  # A new copy may have been taken during the query.
        return Handout(self._roster, partial(codec.unpacked, self._copy))

    def open_on(self, board: BoardSession) -> bool:
        """Open the latest handout, if it is new to this board. Returns False if its drawing could not be copied."""
        with self._locks[board.code], suppress(RefusedError, StoreError):
            handout = self.latest()
            if not board.loop.read(handout.is_new_to):
                return True
            self._class_saver.save()  # A board that was stored with a newer handout than its room would skip the next.
            try:
                kept = board.keep_copy()
            except NoCopyError as error:  # This is no reason to stop a lesson.
                board.replace(partial(handout.open_on, warning=error.message), kept=None)
                return False
            board.replace(handout.open_on, kept)
        return True
