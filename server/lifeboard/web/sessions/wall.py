"""The host's wall: a small picture of each guest's own board. A busy board's comes late, and delays no other."""

import base64
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import gevent

from lifeboard.errors import RefusedError
from lifeboard.formats import pictures
from lifeboard.rooms.live_board import LiveBoard
from lifeboard.rooms.protocol.responses import WallChanges, WallTile
from lifeboard.store.database import Database
from lifeboard.web.saving.repository import BoardRepository
from lifeboard.web.sessions.board_session import BoardSession

LONGEST_WAIT_SECONDS = 0.1
REDRAWS_AT_ONCE = 32
"""The most tiles that are redrawn for one request, the oldest first. More would slow a large class's boards."""


class TileSource(NamedTuple):
    code: str
    """Where the board is stored, if it is."""
    loaded: BoardSession | None


class _Entry(NamedTuple):
    code: str
    version: tuple[str, int] | None
    """The version of the board that it shows. None for a stored thumbnail."""
    made_at: float
    tile: WallTile


class Wall:
    def __init__(self, repository: BoardRepository) -> None:
        self._repository = repository
        self._tiles: dict[int, _Entry] = {}
        self._redrawing: set[BoardSession] = set()

    def changes(self, sources: Mapping[int, TileSource], since: float) -> WallChanges:
        """The tiles made since the `now` of an earlier answer. Both they and the sources are by guest's number."""
        stale, since = [], since if since <= time.perf_counter() else 0  # It may be from before a restart.
        for number, (code, board) in sources.items():
            entry = self._tiles.get(number)
            if not entry or entry.code != code:
                stored = b"" if board else self._repository.run(partial(Database.thumbnail, code=code))
                entry = self._tiles[number] = _Entry(code, None, time.perf_counter(), WallTile(_data_url(stored)))
            if board and board not in self._redrawing and not entry.version == board.loop.version is not None:
                stale.append((entry.version is not None, entry.made_at, number, board))
        redraws = []
        for *_, number, board in sorted(stale)[:REDRAWS_AT_ONCE]:
            self._redrawing.add(board)
            redraws.append(gevent.spawn(self._redraw, number, board))
        gevent.wait(redraws, LONGEST_WAIT_SECONDS)
        tiles = {number: entry.tile for number in sources if (entry := self._tiles[number]).made_at >= since}
        return WallChanges(time.perf_counter(), tiles)

    def _redraw(self, number: int, board: BoardSession) -> None:
        def draw(live: LiveBoard) -> _Entry:
            game = live.game
            shown = game.history.timeline.worth_showing(game.board)
            tile = WallTile(_data_url(pictures.tile(shown)), str(shown.generation), str(shown.population))
            return _Entry(board.code, board.loop.version, 0, tile)

        try:
            with suppress(RefusedError):
                self._tiles[number] = board.loop.read_briefly(draw)._replace(made_at=time.perf_counter())
        finally:
            self._redrawing.discard(board)


def _data_url(png: bytes) -> str | None:
    return f"data:image/png;base64,{base64.b64encode(png).decode()}" if png else None
