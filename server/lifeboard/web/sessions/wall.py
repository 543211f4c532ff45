"""The host's wall: a small picture of each guest's own board. A busy board is late on it, and delays no other."""

import base64
import time
from contextlib import suppress
from typing import NamedTuple

import gevent

from lifeboard.errors import PatternError
from lifeboard.formats import pictures
from lifeboard.rooms.classroom.roster import Roster
from lifeboard.rooms.game.game import Game
from lifeboard.store.database import own_board_code
from lifeboard.web.saving.repository import BoardRepository
from lifeboard.web.sessions.board_session import BoardSession
from lifeboard.web.sessions.own_boards import OwnBoards

PATIENCE_SECONDS = 0.1


class Tile(NamedTuple):
    source: tuple[str, int] | None
    """The game and revision that it shows. None for a stored thumbnail."""
    made_at: float
    fields: dict[str, object]


class Wall:
    def __init__(self, room: Roster, own: OwnBoards, repository: BoardRepository, code: str) -> None:
        self._room, self._own, self._repository, self._code = room, own, repository, code
        self._tiles: dict[str, Tile] = {}
        self._in_hand: set[str] = set()

    def changes(self, since: float) -> dict[str, object]:
        """The tiles made since the `now` of an earlier answer."""
        stale = [(member, desk) for member, desk in self._own.desks.items() if self._is_stale(member, desk)]
        self._in_hand.update(member for member, _ in stale)
        gevent.wait([gevent.spawn(self._redraw, member, desk) for member, desk in stale], PATIENCE_SECONDS)
        for member in self._own.used - self._own.desks.keys() - self._tiles.keys():
            self._tiles[member] = Tile(None, time.time(), {"picture": _address(self._stored_picture(member))})
        tiles = {
            guest.number: tile.fields
            for member, guest in self._room.guests.items()
            if (tile := self._tiles.get(member)) and tile.made_at >= since
        }
        return {"now": time.time(), "tiles": tiles}

    def _is_stale(self, member: str, desk: BoardSession) -> bool:
        tile = self._tiles.get(member)
        return member not in self._in_hand and not (tile and tile.source == desk.loop.version is not None)

    def _redraw(self, member: str, desk: BoardSession) -> None:
        def draw(game: Game) -> tuple[tuple[str, int], dict[str, object]]:
            board = game.board
            counts = {"generation": str(board.generation), "population": str(board.population)}
            return (game.id, game.revision), {"picture": _address(pictures.tile(board)), **counts}

        try:
            with suppress(PatternError):
                source, fields = desk.loop.call(draw)
                self._tiles[member] = Tile(source, time.time(), fields)
        finally:
            self._in_hand.discard(member)

    def _stored_picture(self, member: str) -> bytes:
        return self._repository.run(lambda database: database.thumbnail(own_board_code(self._code, member)))


def _address(png: bytes) -> str | None:
    return f"data:image/png;base64,{base64.b64encode(png).decode()}" if png else None
