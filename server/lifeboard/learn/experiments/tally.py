"""The objects that a settled soup holds.

A census of the whole board is slow. But ash is mostly the same few things, far apart. So the board is split into
clusters that never come near each other, and each shape of cluster is put through the census only once.
"""

from functools import lru_cache
from typing import NamedTuple

from lifeboard.board import Board
from lifeboard.library.objects import guide
from lifeboard.life.analysis.apgcode import apgcode_of
from lifeboard.life.analysis.census import UNKNOWN, Cell, Shape, World, counting, world_of
from lifeboard.life.analysis.job import finished
from lifeboard.life.factory import new_engine
from lifeboard.life.quota import Quota

MOST_PHASES, MOST_CELLS, MOST_CLUSTER_CELLS = 30, 4000, 150
REACH = 2
"""Cells that are further apart than this have no neighbour in common."""
_AROUND = [(x, y) for x in range(-REACH, REACH + 1) for y in range(-REACH, REACH + 1)]


class Thing(NamedTuple):
    name: str
    """Its apgcode if it has no name here. Empty if it is too large to tell apart, or does not repeat by itself."""
    cells: tuple[Cell, ...]
    """In one piece, even if it lies across a torus's seam."""


def things_on(board: Board, period: int) -> list[Thing]:
    if board.population > MOST_CELLS:
        return [Thing("", ())]
    world, start = world_of(board.engine, board.rule), {(x, y) for x, y in board.cells().tolist()}
    ever, later = set(start), board.copy()
    for _ in range(min(period, MOST_PHASES) - 1):
        later.advance()
        ever.update(map(tuple, later.cells().tolist()))
    things = []
    while ever:
        cluster = _take_cluster(ever, world)
        if not (cells := [cell for cell in cluster if world.wrapped(cell) in start]):
            continue
        # Beside a dead edge, or all round a torus, a cluster may behave differently. Otherwise any place will do.
        xs, ys = zip(*cluster, strict=True)
        width, height = board.size or (0, 0)
        is_movable = world.edges == "wrap" or (min(*xs, *ys) > REACH and max(xs) < width - 3 and max(ys) < height - 3)
        left, top = (min(xs) - REACH - 1, min(ys) - REACH - 1) if is_movable else (0, 0)
        found = (
            _census(world.moved(cells, (-left, -top)), world) if len(cells) <= MOST_CLUSTER_CELLS else [Thing("", ())]
        )
        things += [Thing(name, tuple((x + left, y + top) for x, y in its)) for name, its in found]
    return things


def _take_cluster(cells: set[Cell], world: World) -> list[Cell]:
    """Remove one cluster from the cells. Its coordinates run on past a torus's seam."""
    cluster, (width, height) = [cells.pop()], world.size or (0, 0)
    for x, y in cluster:
        near = {(x + across, y + down) for across, down in _AROUND}
        if REACH <= x < width - REACH and REACH <= y < height - REACH:
            cluster += (near := near & cells)
            cells -= near
            continue
        for cell in near:
            if (wrapped := world.wrapped(cell)) in cells:
                cells.remove(wrapped)
                cluster.append(cell)
    return cluster


@lru_cache(maxsize=20_000)
def _census(cells: Shape, world: World) -> list[Thing]:
    (board := Board(new_engine(world.edges, world.size, Quota(), world.rule), world.rule)).paint(list(cells))
    things = []
    for name, its in finished(counting(board.engine, world.rule, guide())):
        whole = world.unwrapped(its)
        if name == UNKNOWN:
            phases = finished((plane := World(world.rule)).phases(whole))
            name = apgcode_of(phases, moves=plane.next(phases[-1]) != whole) if phases else ""
        things.append(Thing(name, tuple(sorted(whole))))
    return things
