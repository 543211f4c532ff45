"""A board in memory, the shared one or a guest's own: its pump, and its place in the store."""

import time
from collections.abc import Callable
from contextlib import suppress

from lifeboard.life.limits import PatternError
from lifeboard.rooms.activities.activity import go_to_stop
from lifeboard.rooms.game.game import Game, Opening
from lifeboard.rooms.runner import Turn
from lifeboard.store.database import StoreError
from lifeboard.web.saving.autosave import Keeper
from lifeboard.web.saving.repository import Shelf
from lifeboard.web.saving.serialization import Packer
from lifeboard.web.sessions.census import Census
from lifeboard.web.sessions.game_loop import Pump
from lifeboard.web.sessions.settle_watcher import Lookout


class Desk:
    def __init__(self, code: str, owner: str, pump: Pump, shelf: Shelf) -> None:
        self.code, self.owner, self.pump = code, owner, pump
        self.keeper = Keeper(self._write, self._tell)
        self.wanted_at = time.monotonic()
        self._shelf, self._packer = shelf, Packer()
        self._lookout = Lookout(pump)
        self.census = Census(pump)
        pump.on_change = self._note

    @property
    def could_leave(self) -> bool:
        return self.pump.is_idle and self.keeper.is_saved

    def open(self, opening: Callable[[], Opening]) -> str | None:
        """Undo does not last for ever, so a board that was drawn on or named is first put among its owner's boards.

        Returns the title of that copy.
        """
        self.pump.call(lambda game: go_to_stop(game, None))
        title, kept = self.pump.call(_title_to_keep), None
        if title and not self.keeper.save():
            with suppress(PatternError, StoreError):  # No room for a copy is no reason to stop a lesson.
                self._shelf.duplicate(self.code, self.owner, title)
                self.rename("")
                kept = title
        self.pump.call(lambda game: game.open(opening()))
        self._lookout.note(None)
        self.keeper.note_change()
        return kept

    def rename(self, title: str) -> None:
        def retitle(game: Game) -> None:
            game.kept.title, game.revision = title, game.revision + 1

        self._shelf.run(lambda database: database.rename(self.code, title))
        self.pump.call(retitle)

    def close(self) -> None:
        self.keeper.close()
        self.pump.close()
        self._packer = Packer()
        self._lookout.note(None)

    def _note(self, turn: Turn) -> None:
        if not turn.is_all_tour:
            self.keeper.note_change(turn.was_commanded)
        self._lookout.note(turn.position)

    def _write(self) -> str | None:
        pack = self.pump.call(lambda game: self._packer.take_apart(game.kept))
        if self.pump.is_stand_in:
            return "it stands in for one that could not be opened"
        contents = self._shelf.packers.run(pack)
        self._shelf.run(lambda database: database.put(self.code, self.owner, contents))
        return self._shelf.problem

    def _tell(self, problem: str | None) -> None:
        def tell(game: Game) -> None:
            game.kept.unsaved, game.revision = problem, game.revision + 1

        with suppress(PatternError):  # It has been closed meanwhile.
            self.pump.call(tell)


def _title_to_keep(game: Game) -> str | None:
    if game.staging.is_drawn and game.board.population and not game.title:
        return f"Drawing on {game.board.name}" if game.board.name else "Drawing"
    return game.title or None
