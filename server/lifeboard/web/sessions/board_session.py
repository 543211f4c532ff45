"""A board in memory, the shared one or a guest's own: its loop, its saving, and its analysis."""

import time
from collections.abc import Callable
from contextlib import suppress

from lifeboard.errors import PatternError
from lifeboard.rooms.live_board import LiveBoard
from lifeboard.rooms.runner import Turn
from lifeboard.store.database import StoreError
from lifeboard.web.saving.autosave import Autosaver
from lifeboard.web.saving.repository import BoardRepository
from lifeboard.web.saving.serialization import Serializer
from lifeboard.web.sessions.census import CensusCache
from lifeboard.web.sessions.game_loop import GameLoop
from lifeboard.web.sessions.settle_watcher import SettleWatcher


class BoardSession:
    def __init__(self, code: str, owner: str, loop: GameLoop, repository: BoardRepository) -> None:
        self.code, self.owner, self.loop = code, owner, loop
        self.autosaver, self.census = Autosaver(self._write, self._report_save_problem), CensusCache(loop)
        self.used_at = time.monotonic()
        self._repository, self._serializer, self._settle_watcher = repository, Serializer(), SettleWatcher(loop)
        loop.on_change = self._note_turn

    @property
    def can_unload(self) -> bool:
        return self.loop.is_idle and self.autosaver.is_saved

    def replace(self, open_board: Callable[[LiveBoard], None]) -> str | None:
        """Store any copy that the board needs, and then have `open_board` replace it. Returns the copy's title."""
        title, kept = self.loop.read(LiveBoard.title_for_copy), None
        if title and not self.autosaver.save():
            with suppress(PatternError, StoreError):  # Having no room for a copy is no reason to stop a lesson.
                self._repository.duplicate(self.code, self.owner, title)
                kept = title
        self.loop.update(open_board)
        self._settle_watcher.follow(None)
        self.autosaver.note_change()
        if kept:
            self.autosaver.save()  # Until then, My boards would list this board under the copy's name.
        return kept

    def rename(self, title: str) -> None:
        self.loop.update(lambda live: live.rename(title))
        self.autosaver.note_change()
        self.autosaver.save()

    def close(self) -> None:
        self.autosaver.close()
        self.loop.close()
        self._serializer = Serializer()  # The old one holds a checkpoint.
        self._settle_watcher.follow(None)

    def _note_turn(self, turn: Turn) -> None:
        if turn.showed_saved_game:
            self.autosaver.note_change(turn.was_commanded)
        self._settle_watcher.follow(turn.position)

    def _write(self) -> str | None:
        compress = self.loop.read(self._serializer.capture)
        if self.loop.failed_to_load:
            return "it stands in for one that could not be opened"
        contents = self._repository.compressors.run(compress)
        self._repository.run(lambda database: database.put(self.code, self.owner, contents))
        return self._repository.problem

    def _report_save_problem(self, problem: str | None) -> None:
        with suppress(PatternError):  # The board may have been closed meanwhile.
            self.loop.update(lambda live: setattr(live, "save_problem", problem))
