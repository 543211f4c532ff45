"""The host's wall: a small picture of each guest's own board. A busy board's comes late, and delays no other."""

import base64
import time
from contextlib import suppress
from typing import NamedTuple

import gevent

from lifeboard.errors import PatternError
from lifeboard.formats import pictures
from lifeboard.rooms.classroom.roster import Roster
from lifeboard.rooms.live_board import LiveBoard
from lifeboard.rooms.protocol.responses import WallChanges, WallTile
from lifeboard.store.database import own_board_code
from lifeboard.web.saving.repository import BoardRepository
from lifeboard.web.sessions.board_session import BoardSession
from lifeboard.web.sessions.own_boards import OwnBoards

LONGEST_WAIT_SECONDS = 0.1


class _Entry(NamedTuple):
    version: tuple[str, int] | None
    """The version of the board that it shows. None for a stored thumbnail."""
    made_at: float
    tile: WallTile


class Wall:
    def __init__(self, roster: Roster, own: OwnBoards, repository: BoardRepository, code: str) -> None:
        self._roster, self._own, self._repository, self._code = roster, own, repository, code
        self._tiles: dict[str, _Entry] = {}
        self._redrawing: set[str] = set()

    def changes(self, since: float) -> WallChanges:
        """The tiles made since the `now` of an earlier answer."""
        stale = [(member, board) for member, board in self._own.loaded.items() if self._is_stale(member, board)]
        self._redrawing.update(member for member, _ in stale)
        gevent.wait([gevent.spawn(self._redraw, member, board) for member, board in stale], LONGEST_WAIT_SECONDS)
        for member in self._own.used - self._own.loaded.keys() - self._tiles.keys():
            self._tiles[member] = _Entry(None, time.time(), WallTile(_data_url(self._stored_picture(member))))
        tiles = {
            guest.number: entry.tile
            for member, guest in self._roster.guests.items()
            if (entry := self._tiles.get(member)) and entry.made_at >= since
        }
        return WallChanges(time.time(), tiles)

    def _is_stale(self, member: str, board: BoardSession) -> bool:
        entry = self._tiles.get(member)
        return member not in self._redrawing and not (entry and entry.version == board.loop.version is not None)

    def _redraw(self, member: str, board: BoardSession) -> None:
        def draw(live: LiveBoard) -> _Entry:
            shown = live.unguarded_game.board
            tile = WallTile(_data_url(pictures.tile(shown)), str(shown.generation), str(shown.population))
            return _Entry(board.loop.version, 0, tile)

        try:
            with suppress(PatternError):
                self._tiles[member] = board.loop.read(draw)._replace(made_at=time.time())
        finally:
            self._redrawing.discard(member)

    def _stored_picture(self, member: str) -> bytes:
        return self._repository.run(lambda database: database.thumbnail(own_board_code(self._code, member)))


def _data_url(png: bytes) -> str | None:
    return f"data:image/png;base64,{base64.b64encode(png).decode()}" if png else None
