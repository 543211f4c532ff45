"""A board in memory, the shared one or a guest's own: its loop, and its place in the store."""

import time
from collections.abc import Callable
from contextlib import suppress

from lifeboard.errors import PatternError
from lifeboard.rooms.activities.activity import go_to_stop
from lifeboard.rooms.game.game import Game, InitialBoard
from lifeboard.rooms.runner import Turn
from lifeboard.store.database import StoreError
from lifeboard.web.saving.autosave import Autosaver
from lifeboard.web.saving.repository import BoardRepository
from lifeboard.web.saving.serialization import Packer
from lifeboard.web.sessions.census import Census
from lifeboard.web.sessions.game_loop import GameLoop
from lifeboard.web.sessions.settle_watcher import SettleWatcher


class BoardSession:
    def __init__(self, code: str, owner: str, loop: GameLoop, repository: BoardRepository) -> None:
        self.code, self.owner, self.loop = code, owner, loop
        self.autosaver = Autosaver(self._write, self._tell)
        self.wanted_at = time.monotonic()
        self._repository, self._packer = repository, Packer()
        self._lookout = SettleWatcher(loop)
        self.census = Census(loop)
        loop.on_change = self._note

    @property
    def could_leave(self) -> bool:
        return self.loop.is_idle and self.autosaver.is_saved

    def open(self, opening: Callable[[], InitialBoard]) -> str | None:
        """Undo does not last for ever, so a board that was drawn on or named is first put among its owner's boards.

        Returns the title of that copy.
        """
        self.loop.call(lambda game: go_to_stop(game, None))
        title, kept = self.loop.call(_title_to_keep), None
        if title and not self.autosaver.save():
            with suppress(PatternError, StoreError):  # No room for a copy is no reason to stop a lesson.
                self._repository.duplicate(self.code, self.owner, title)
                self.rename("")
                kept = title
        self.loop.call(lambda game: game.open(opening()))
        self._lookout.note(None)
        self.autosaver.note_change()
        return kept

    def rename(self, title: str) -> None:
        def retitle(game: Game) -> None:
            game.kept.title, game.revision = title, game.revision + 1

        self._repository.run(lambda database: database.rename(self.code, title))
        self.loop.call(retitle)

    def close(self) -> None:
        self.autosaver.close()
        self.loop.close()
        self._packer = Packer()
        self._lookout.note(None)

    def _note(self, turn: Turn) -> None:
        if not turn.is_all_tour:
            self.autosaver.note_change(turn.was_commanded)
        self._lookout.note(turn.position)

    def _write(self) -> str | None:
        pack = self.loop.call(lambda game: self._packer.take_apart(game.kept))
        if self.loop.is_stand_in:
            return "it stands in for one that could not be opened"
        contents = self._repository.packers.run(pack)
        self._repository.run(lambda database: database.put(self.code, self.owner, contents))
        return self._repository.problem

    def _tell(self, problem: str | None) -> None:
        def tell(game: Game) -> None:
            game.kept.unsaved, game.revision = problem, game.revision + 1

        with suppress(PatternError):  # It has been closed meanwhile.
            self.loop.call(tell)


def _title_to_keep(game: Game) -> str | None:
    if game.presentation.is_drawn and game.board.population and not game.title:
        return f"Drawing on {game.board.name}" if game.board.name else "Drawing"
    return game.title or None
