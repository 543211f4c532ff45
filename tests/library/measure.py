"""Measurements of patterns, taken with the engine. Cells are sets of (x, y), as in the oracle."""

from bisect import bisect_left
from collections import Counter
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from lifeboard.board import board_of
from lifeboard.library.scenes import scenes
from lifeboard.life.geometry import bounds_of
from lifeboard.life.quota import Quota
from tests.support.oracle import as_array, live, moved

NAMED = ("block", "beehive", "boat", "pond", "snake", "blinker", "pulsar", "glider", "lightweight-spaceship", "eater")
ASH_PERIOD = 12
"""A multiple of the period of everything that these scenes leave behind."""
LONG_AFTER = 2000 * ASH_PERIOD


def opened(scene):
    return board_of(scene.pattern(), Quota())


def start(scene):
    return live(opened(scene))


def board_with(scene, cells):
    """The scene's board and rule, with other cells."""
    board = opened(scene)
    board.paint(board.cells(), alive=False)
    board.paint(as_array(cells))
    return board


def later(board, generations):
    board = board.copy()
    board.advance(generations)
    return board


def film(board, generations):
    """The cells of that many generations, beginning with the present one."""
    board = board.copy()
    for _ in range(generations):
        yield live(board)
        board.advance()


def bounds(cells):
    return bounds_of(as_array(cells))


def at_origin(cells):
    return frozenset(moved(cells, -min(x for x, _ in cells), -min(y for _, y in cells)))


def pieces(cells, reach=1):
    """Groups of cells that are within `reach` of each other."""
    left, steps = set(cells), list(product(range(-reach, reach + 1), repeat=2))
    while left:
        piece = [left.pop()]
        for x, y in piece:
            near = left & {(x + dx, y + dy) for dx, dy in steps}
            left -= near
            piece += near
        yield set(piece)


@cache
def names():
    """The name of each well-known object, by its cells in any phase, turned or mirrored."""
    shapes = {}
    for scene_id in NAMED:
        scene = scenes()[scene_id]
        for cells, sx, sy in product(film(opened(scene), 4), (1, -1), (1, -1)):
            shapes[at_origin({(sx * x, sy * y) for x, y in cells})] = scene.name.lower()
            shapes[at_origin({(sy * y, sx * x) for x, y in cells})] = scene.name.lower()
    return shapes


def name_of(cells):
    return names().get(at_origin(cells), "unknown")


def census(cells):
    """How many there are of each object. Some are in several pieces, and some stand close to others."""
    found = Counter()
    for group in pieces(cells, reach=2):
        found.update(map(name_of, pieces(group) if name_of(group) == "unknown" else [group]))
    return found


def motion(board):
    """The period after which the pattern has its shape again, and how far it has moved by then: period, dx, dy."""
    frames = film(board, 200)
    first = next(frames)
    for period, cells in enumerate(frames, 1):
        if len(cells) == len(first) and at_origin(cells) == at_origin(first):
            return period, bounds(cells).x - bounds(first).x, bounds(cells).y - bounds(first).y
    raise AssertionError("The pattern does not repeat.")


@cache
def growth(scene):
    """A board well past its early turmoil, the period of its growth, and the cells that it gains in each."""
    board = later(opened(scene), 1600)
    runner, populations = board.copy(), []
    for _ in range(450):
        populations.append(runner.population)
        runner.advance()
    for period in range(1, 150):
        gains = set(np.subtract(populations[period:], populations[:-period]).tolist())
        if len(gains) == 1:
            gain = gains.pop()
            assert later(board, 1000 * period).population == board.population + 1000 * gain > board.population
            return board, period, gain
    raise AssertionError("The pattern does not grow steadily.")


class Fate(NamedTuple):
    lifespan: int
    cells: set
    """Everything alive at the end of the lifespan."""
    ash: set
    """The part of it that stays put."""


@cache
def fate(scene):
    """A pattern has settled once it is just its final ash and escaping spaceships, traced back in time."""
    first = opened(scene)
    last = later(first, LONG_AFTER)
    ash = live(last) & live(later(last, 10 * ASH_PERIOD))
    ash_phases = list(film(board_with(scene, ash), ASH_PERIOD + 1))
    assert ash_phases[-1] == ash
    ships = [board_with(scene, ship) for ship in pieces(live(last) - ash, reach=2)]
    flights = [(list(film(ship, 4)), *motion(ship)) for ship in ships]

    def traced_back(generation):
        cells = set(ash_phases[generation % ASH_PERIOD])
        for phases, period, dx, dy in flights:
            laps, phase = divmod(generation - LONG_AFTER, period)
            cells |= moved(phases[phase], laps * dx, laps * dy)
        return cells

    lifespan = bisect_left(range(LONG_AFTER), True, key=lambda age: live(later(first, age)) == traced_back(age))
    return Fate(lifespan, traced_back(lifespan), ash_phases[lifespan % ASH_PERIOD])
