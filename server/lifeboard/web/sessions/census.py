"""The census of one board. Everyone who asks while it is being counted, or before it changes, gets that one answer."""

from collections import defaultdict

import gevent
import numpy as np
from gevent import Greenlet

from lifeboard.board import Board
from lifeboard.errors import RefusedError
from lifeboard.library.objects import guide, name_of
from lifeboard.life.analysis.census import AT_LENGTH, MOST_CELLS_LEFT_OVER, UNKNOWN, counting, world_of
from lifeboard.life.analysis.identify import Kind, identifying
from lifeboard.life.analysis.job import Job
from lifeboard.life.analysis.portrait import Portrait, alone, portraying
from lifeboard.life.factory import new_engine
from lifeboard.life.geometry import Cells, bounds_of
from lifeboard.life.quota import Quota
from lifeboard.message import Message, Words, say, say_count
from lifeboard.rooms.live_board import LiveBoard
from lifeboard.rooms.protocol.messages import Decimals, decimals
from lifeboard.rooms.protocol.responses import Census, CensusObject, Facts
from lifeboard.web.sessions.game_loop import GameLoop

MOST_CELLS = 30_000
MOST_PLACES = 1000
MOST_UNKNOWNS, MOST_PORTRAYED_CELLS, WIDEST_PICTURE = 30, 50_000, 200


class CensusCache:
    def __init__(self, loop: GameLoop) -> None:
        self._loop = loop
        self._count: Greenlet[[], Census | RefusedError] | None = None
        self._version: tuple[str, int] | None = None

    def get(self) -> Census:
        self._loop.read(_countable_board)
        if self._count is None or (self._count.ready() and self._version != self._loop.version):
            self._version, self._count = self._loop.version, gevent.spawn(self._counted)
        if isinstance(census := self._count.get(), RefusedError):
            raise RefusedError(census.message)
        return census

    def _counted(self) -> Census | RefusedError:
        try:
            quota = Quota.scratch()
            board = self._loop.read(lambda live: _countable_board(live).detached(quota))
            return self._loop.scheduler.analyse(_counting(board), quota)
        except RefusedError as error:
            return RefusedError(error.message)  # The original's traceback would keep the copy of the board.


def _countable_board(live: LiveBoard) -> Board:
    world_of(live.game.board.engine, live.game.board.rule)  # This refuses a board that a census cannot count.
    if live.game.board.population > MOST_CELLS:
        raise RefusedError(
            say("That is past the limit of {most} live cells for naming what is there.", most=MOST_CELLS)
        )
    return live.game.board


def _counting(board: Board) -> Job[Census]:
    identity = yield from identifying(board.engine, board.rule_now)
    whole = yield from portraying(board.engine, board.rule_now, identity, MOST_PORTRAYED_CELLS)
    world, places, facts = (
        world_of(board.engine, board.rule),
        defaultdict[Words, list[Decimals]](list),
        dict[Words, Facts | None](),
    )
    unknowns, longest_period = 0, max(AT_LENGTH, identity.period or 0)
    for found in (yield from counting(board.engine, board.rule, guide())):
        name: Words = found.name
        cells = np.array(list(world.unwrapped(found.cells)))
        unknowns += name == UNKNOWN
        if (unknowns <= MOST_UNKNOWNS and len(cells) <= MOST_CELLS_LEFT_OVER) if name == UNKNOWN else name not in facts:
            plane = alone(cells, 1, board.rule, board.engine.quota)
            by_itself = yield from identifying(plane, board.rule, longest_period)
            portrait = yield from portraying(plane, board.rule, by_itself, MOST_PORTRAYED_CELLS)
            if name == UNKNOWN and portrait:
                name = portrait.apgcode or UNKNOWN
            elif name == UNKNOWN and board.edges == "dead" and (portrait := (yield from _on_the_edge(board, cells))):
                name = _edge_object(portrait.identity.kind, len(cells))
            if name != UNKNOWN:
                facts.setdefault(name, _facts(portrait))
        places[name].append(decimals(bounds_of(cells) or ()))
        yield
    names = sorted(places, key=lambda name: (name == UNKNOWN, -len(places[name]), str(name)))
    objects = [
        CensusObject(
            name_of(name) if isinstance(name, str) else name,
            len(places[name]),
            places[name][:MOST_PLACES],
            facts.get(name),
        )
        for name in names
    ]
    return Census(str(board.generation), identity.described, objects, _facts(whole))


def _edge_object(kind: Kind, cells: int) -> Message:
    if kind == "still life":
        return say_count("still life of {count} cell on the edge", "still life of {count} cells on the edge", cells)
    if kind == "oscillator":
        return say_count("oscillator of {count} cell on the edge", "oscillator of {count} cells on the edge", cells)
    return say_count("spaceship of {count} cell on the edge", "spaceship of {count} cells on the edge", cells)


def _on_the_edge(board: Board, cells: Cells) -> Job[Portrait | None]:
    """Some objects hold together only because nothing is born beyond a dead edge."""
    (engine := new_engine("dead", board.size, board.engine.quota, board.rule)).paint(np.ascontiguousarray(cells), 1)
    identity = yield from identifying(engine, board.rule, AT_LENGTH)
    return (yield from portraying(engine, board.rule, identity, MOST_PORTRAYED_CELLS))


def _facts(portrait: Portrait | None) -> Facts | None:
    if not portrait:
        return None
    (kind, period, _), heat, size, code, cells, rotor = portrait
    left, top = map(min, zip(*cells | rotor, strict=True))
    shown = ([(x - left, y - top) for x, y in some if max(size) <= WIDEST_PICTURE] for some in (cells, rotor))
    return Facts(kind, period or 1, portrait.speed, heat, decimals(size), code, next(shown), next(shown))
