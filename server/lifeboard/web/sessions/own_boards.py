"""The guests' own boards in one room. Each starts as a copy of the shared board, and is stored once it is used."""

from collections.abc import Callable
from contextlib import suppress

import gevent
from gevent.lock import Semaphore

from lifeboard.errors import PatternError
from lifeboard.learn.challenges import CHALLENGES
from lifeboard.rooms.activities.activity import check_no_secret
from lifeboard.rooms.classroom.roster import Roster
from lifeboard.rooms.commands.base import Pause
from lifeboard.rooms.game.game import Game, InitialBoard
from lifeboard.rooms.game.initial_boards import handed_out
from lifeboard.store import codec
from lifeboard.store.database import StoreError, own_board_code
from lifeboard.web.runtime.scheduler import WorkScheduler, share_of
from lifeboard.web.saving.repository import BoardRepository
from lifeboard.web.saving.serialization import restored
from lifeboard.web.sessions.board_session import BoardSession
from lifeboard.web.sessions.game_loop import GameLoop

HANDED_OUT = "The host has handed out a new board. Undo brings yours back."


class OwnBoards:
    def __init__(
        self, code: str, room: Roster, used: set[str], repository: BoardRepository, crew: WorkScheduler
    ) -> None:
        self.desks: dict[str, BoardSession] = {}
        """Those in memory, by member."""
        self.used = used
        """The members who have done something with theirs."""
        self._code, self._room, self._repository, self._crew = code, room, repository, crew
        self._handout: bytes | None = None
        self._is_handout_saved = True
        self._replacing: dict[str, Semaphore] = {}

    def desk_of(self, member: str) -> BoardSession:
        if (desk := self.desks.get(member)) and desk.loop.is_stand_in and desk.loop.is_idle:
            self.desks.pop(member).close()  # There may be memory for the real one by now.
        if member not in self.desks:
            code = own_board_code(self._code, member)
            loop = GameLoop(lambda: self._prepare(code), self._crew, share_of(member))
            self.desks[member] = BoardSession(code, member, loop, self._repository)
            if member in self.used:
                gevent.spawn(self._catch_up, self.desks[member])
        return self.desks[member]

    def copy_from(self, shared: BoardSession) -> None:
        """Have boards start from that one as it is now."""

        def take_apart(game: Game) -> codec.Parts:
            check_no_secret(game)
            return codec.parts_of(game.board)

        parts = shared.loop.call(take_apart)
        self._handout, self._is_handout_saved = self._repository.packers.run(lambda: codec.packed(parts)), False

    def renew(self) -> list[BoardSession]:
        """Bring boards up to date with the last copy. Returns unused ones, to close once their pages have moved."""
        unused = [self.desks.pop(member) for member in self.desks.keys() - self.used]
        for desk in self.desks.values():
            gevent.spawn(self._catch_up, desk)
        return unused

    def pause(self) -> None:
        """After whatever their guests have asked already."""
        for member in self.desks.keys() & self.used:
            with suppress(PatternError):
                self.desks[member].loop.send("", Pause())

    def save_handout(self) -> None:
        if not self._is_handout_saved and (handout := self._handout):
            self._repository.run(lambda database: database.put_handout(self._code, handout))
            self._is_handout_saved = handout is self._handout

    def _prepare(self, code: str) -> Callable[[], Game]:
        if contents := self._repository.run(lambda database: database.contents(code)):
            return lambda: restored(contents)
        count, handout = self._room.handouts, self._last_handout()
        return lambda: handed_out(handout, count)

    def _last_handout(self) -> Callable[[], InitialBoard]:
        if self._room.challenge in CHALLENGES:
            return CHALLENGES[self._room.challenge].opening
        if self._handout is None:
            stored = self._repository.run(lambda database: database.handout(self._code))
            self._handout = self._handout or stored
        board = self._handout
        return lambda: InitialBoard(codec.unpacked(board), caption=False)

    def _catch_up(self, desk: BoardSession) -> None:
        """If the host has handed out a board since this one was made, open that."""
        with self._replacing.setdefault(desk.owner, Semaphore()), suppress(PatternError, StoreError):
            count = self._room.handouts
            if not count or desk.loop.call(lambda game: game.kept.handout) >= count:
                return
            handout, notice = self._last_handout(), None if self._room.challenge else HANDED_OUT
            try:
                desk.open(handout)
            except PatternError as error:
                notice = f"The shared board could not be copied. {error}"

            def finish(game: Game) -> None:
                game.handout = count
                game.stop(notice)

            desk.loop.call(finish)
            desk.autosaver.note_change()
