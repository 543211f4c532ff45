"""A board in memory: its loop, its saving, and its analysis."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from lifeboard.errors import RefusedError, WouldLoseError, cause_of
from lifeboard.languages import ENGLISH
from lifeboard.learn.lessons.kinds.base import Answer
from lifeboard.message import Message, in_turn, say
from lifeboard.rooms.game.game import MOST_REPLACED, Game, Work
from lifeboard.rooms.live_board import LiveBoard
from lifeboard.rooms.runner import Turn
from lifeboard.store.database import Contents, Copy, StoreError
from lifeboard.web.saving.autosave import Autosaver
from lifeboard.web.saving.repository import BoardRepository
from lifeboard.web.saving.serialization import Serializer
from lifeboard.web.sessions.census import CensusCache
from lifeboard.web.sessions.game_loop import GameLoop
from lifeboard.web.sessions.settle_watcher import SettleWatcher


class NoCopyError(WouldLoseError):
    """A board holds someone's work, and no copy of it can be stored."""

    def __init__(self, reason: Exception | Message) -> None:
        cause = reason if isinstance(reason, Message) else cause_of(reason)
        if not isinstance(reason, RefusedError):
            cause = say("Boards cannot be saved: {cause}.", cause=cause)
        super().__init__(in_turn([say("No copy of your drawing could be kept."), cause]))


class Kept(NamedTuple):
    work: Work
    title: str
    is_automatic: bool


class BoardSession:
    def __init__(
        self, code: str, owner: str, loop: GameLoop, repository: BoardRepository, source: str | None = None
    ) -> None:
        """Copies of it go to its `owner`. They are erased with the guests of `source`, if it is class work."""
        self.code, self.owner, self.loop, self._source = code, owner, loop, source
        self.autosaver, self.census = Autosaver(self._write, self._report_save_problem), CensusCache(loop)
        self.used_at = time.monotonic()
        self.is_stored = self.is_read_only = False
        self.on_drawing: Callable[[Answer, bool], None] | None = None
        """If set, the board is stored only once it has been drawn on. Each save first passes this its drawing."""
        self.note_name: Callable[[], object] = lambda: None
        """Called before the board is saved or copied, so that its class can remember its name."""
        self.language = ENGLISH
        """That of whoever last sat down at it as their own. Its copies are named in this."""
        self.is_late = False
        """Passed on with the drawing: whether the board was drawn on after its step had closed."""
        self._repository, self._serializer, self._settle_watcher = repository, Serializer(), SettleWatcher(loop)
        self._copies: deque[Callable[[], Copy]] = deque(maxlen=MOST_REPLACED)
        """The copies that must be stored before the board is saved again."""
        loop.on_change = self._note_turn

    @property
    def can_unload(self) -> bool:
        return self.loop.is_idle and self.autosaver.is_saved

    def keep_copy(self, drops: Callable[[Game, Work], bool] | None = None) -> Kept | None:
        """Store a copy of any work that is on the board, or raise NoCopyError.

        `drops` is given before an edit, after which the board keeps its name. It says whether the copy is needed.
        """

        def capture(live: LiveBoard) -> tuple[Work, Callable[[], Copy]] | None:
            work = live.game.work
            if work and drops:
                work = replace(work, takes_name=False) if drops(live.game, work) else None
            return (work, self._serializer.capture_copy(live, work, self.language)) if work else None

        try:
            self.note_name()
            if not (captured := self.loop.read(capture)):
                return None
            self._repository.keep(
                copy := self._repository.compressors.run(captured[1]), self.owner, self.code, self._source
            )
        except (RefusedError, StoreError) as error:
            raise NoCopyError(error) from None
        if self._repository.problem:
            raise NoCopyError(self._repository.problem)
        return Kept(captured[0], copy.contents.name, copy.is_automatic)

    def replace(self, open_board: Callable[[LiveBoard], None], kept: Kept | None) -> None:
        """Have `open_board` replace the board. Any work on it but that which is `kept` is copied in the next save."""

        def change(live: LiveBoard) -> None:
            open_board(live)
            if kept and kept.work in live.game.replaced:
                live.game.replaced.remove(kept.work)

        self.loop.update(change)
        self._settle_watcher.follow(None)
        self.autosaver.note_change()
        if kept:
            self.autosaver.save()  # Until then, My boards would list this board under the copy's name.

    def rename(self, title: str) -> None:
        self.loop.update(lambda live: live.rename(title))
        self.autosaver.note_change()
        self.autosaver.save()

    def tell(self, notice: Message) -> None:
        self.loop.update(lambda live: setattr(live.game, "notice", notice))

    def close(self) -> None:
        self.autosaver.close()
        self.loop.close()
        self._copies.clear()
        self._settle_watcher.follow(None)

    def _note_turn(self, turn: Turn) -> None:
        self.autosaver.note_change(turn.was_commanded)
        self._settle_watcher.follow(turn.position)

    def _capture(self, live: LiveBoard) -> tuple[Callable[[], Contents], bool]:
        """Returns what packs the board, and whether the board has been edited since it was loaded."""
        game = live.game
        while game.replaced:
            self._copies.append(self._serializer.capture_copy(live, game.replaced[0], self.language))
            game.replaced.popleft()
        return self._serializer.capture(live), game.history.can_undo or game.history.can_redo

    def _drawing(self, live: LiveBoard) -> Answer | None:
        is_drawn_on = self.is_stored or live.game.work or live.game.replaced or live.game.history.can_undo
        return Answer.drawn_on(live.game.last_edit.board()) if is_drawn_on else None

    def _write(self) -> Message | None:
        if self.is_read_only or (self.on_drawing and not (drawing := self.loop.read_briefly(self._drawing))):
            return None
        if self.on_drawing and drawing and not self.loop.failed_to_load:
            self.on_drawing(drawing, self.is_late)
        self.is_stored = True
        self.note_name()
        compress, is_edited = self.loop.read_briefly(self._capture)
        while self._copies:
            self._write_copy(self._repository.compressors.run(self._copies.popleft()))
        if self.loop.failed_to_load:
            # Translators: This follows a colon, as in "This board is not being saved: …".
            return say("it stands in for one that could not be opened")
        contents = self._repository.compressors.run(compress)
        self._repository.run(lambda database: database.put(self.code, self.owner, contents, is_edited))
        return self._repository.problem

    def _write_copy(self, copy: Copy) -> None:
        try:
            self._repository.keep(copy, self.owner, self.code, self._source)
        except StoreError:
            self._copies.appendleft(lambda: copy)
            raise
        except RefusedError as error:
            notice = in_turn([NoCopyError(error).message, say("Undo brings the drawing back.")])
            if copy.is_automatic:  # Only opening a board makes other copies, and its user has been told already.
                self.tell(notice)

    def _report_save_problem(self, problem: Message | None) -> None:
        with suppress(RefusedError):  # The board may have been closed meanwhile.
            self.loop.update(lambda live: setattr(live, "save_problem", problem))
