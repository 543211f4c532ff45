"""What is on one board, for the page. Everyone who asks while it is being counted gets that one answer."""

from collections import defaultdict

import gevent
import numpy as np
from gevent import Greenlet

from lifeboard.board import Board
from lifeboard.errors import PatternError
from lifeboard.library.objects import guide
from lifeboard.life.analysis.census import UNKNOWN, World, counting
from lifeboard.life.analysis.identify import identifying
from lifeboard.life.analysis.settling import described
from lifeboard.life.analysis.work import Work
from lifeboard.life.geometry import bounds_of
from lifeboard.life.limits import SHARE, Share
from lifeboard.life.reshape import detached
from lifeboard.rooms.activities.activity import check_no_secret
from lifeboard.rooms.game.game import Game
from lifeboard.web.sessions.game_loop import GameLoop

MOST_CELLS = 30_000
MOST_PLACES = 1000

Answer = dict[str, object]


class Census:
    def __init__(self, loop: GameLoop) -> None:
        self._loop = loop
        self._count: Greenlet[[], Answer | PatternError] | None = None
        self._version: tuple[str, int] | None = None

    def take(self) -> Answer:
        if self._count is None or (self._count.ready() and self._version != self._loop.version):
            self._version, self._count = self._loop.version, gevent.spawn(self._counted)
        answer = self._count.get()
        self._loop.call(check_no_secret)
        if isinstance(answer, PatternError):
            raise PatternError(str(answer))
        return answer

    def _counted(self) -> Answer | PatternError:
        try:
            return self._loop.crew.analyse(_listing(self._loop.call(_copy)))
        except PatternError as error:
            return PatternError(str(error))  # Without the traceback, which holds the copy.


def _copy(game: Game) -> Board:
    if game.board.population > MOST_CELLS:
        raise PatternError(f"That is past the limit of {MOST_CELLS:,} live cells for naming what is there.")
    SHARE.set(Share())
    return game.board.with_engine(detached(game.board.engine))


def _listing(board: Board) -> Work[Answer]:
    identity = yield from identifying(board.engine, board.rule)
    world, places = World(board.rule, board.edges, board.size), defaultdict(list)
    for name, cells in (yield from counting(board.engine, board.rule, guide())):
        places[name].append([str(number) for number in bounds_of(np.array(list(world.unwrapped(cells)))) or ()])
        yield
    names = sorted(places, key=lambda name: (name == UNKNOWN, -len(places[name]), name))
    return {
        "generation": str(board.generation),
        "summary": described(identity),
        "objects": [{"name": name, "count": len(places[name]), "places": places[name][:MOST_PLACES]} for name in names],
    }
