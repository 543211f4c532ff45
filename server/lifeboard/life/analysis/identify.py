"""Whether a board, as it is now, comes back: the same cells, in place or moved."""

from collections.abc import Iterator
from itertools import product
from typing import Literal, NamedTuple

import numpy as np

from lifeboard.life.analysis.job import Job, advancing
from lifeboard.life.engine import Engine
from lifeboard.life.geometry import Cells, States
from lifeboard.life.rules.rule import Rule
from lifeboard.message import Message, all_of, listed, say

LONGEST_PERIOD = 2000
MOST_IDENTIFIED_CELLS = 1_000_000
MOST_IDENTIFYING_EFFORT = 50_000_000
"""The most that `effort_of` may add up to, over all the generations that are tried."""

Kind = Literal["empty", "still life", "oscillator", "spaceship", "unknown"]
Shift = tuple[int, int]


class Identity(NamedTuple):
    kind: Kind
    period: int | None = None
    shift: Shift | None = None
    """How far it moves in one period, as x and y."""

    @classmethod
    def repeating(cls, period: int, shift: Shift = (0, 0)) -> "Identity":
        return cls("spaceship" if any(shift) else "oscillator" if period > 1 else "still life", period, shift)

    @property
    def described(self) -> Message:
        if self.kind == "oscillator":
            return say("An oscillator, period {period}", period=self.period or 0)
        if self.kind == "spaceship":
            return say("A spaceship, period {period}, moving {way}", period=self.period or 0, way=self.way)
        if self.kind == "unknown":
            return say("Not repeating yet")
        return say("An empty board") if self.kind == "empty" else say("A still life")

    @property
    def way(self) -> Message:
        x, y = self.shift or (0, 0)
        # Translators: How many cells a spaceship moves by, as in "moving 1 right and 1 down".
        across = say("{cells} right", cells=x) if x > 0 else say("{cells} left", cells=-x)
        # Translators: How many cells a spaceship moves by, as in "moving 1 right and 1 down".
        down = say("{cells} down", cells=y) if y > 0 else say("{cells} up", cells=-y)
        return all_of([way for way, amount in ((across, x), (down, y)) if amount]) if x or y else listed([])


def identifying(engine: Engine, rule: Rule, longest_period: int = LONGEST_PERIOD) -> Job[Identity]:
    if not engine.population:
        return Identity("empty")
    if engine.population > MOST_IDENTIFIED_CELLS:
        return Identity("unknown")
    start, states, engine, effort = engine.cells(), engine.states(), engine.snapshot(), 0
    for period in range(1, longest_period + 1):
        if (effort := effort + effort_of(engine)) > MOST_IDENTIFYING_EFFORT:
            break
        if not engine.population and not rule.fills_empty_space:
            break
        yield from advancing(engine, rule.after(period - 1), 1)
        may_repeat = engine.population == len(start) and not period % rule.turns
        if may_repeat and (shift := _shift(start, states, engine, period * rule.reach)) is not None:
            return Identity.repeating(period, shift)
    return Identity("unknown")


def effort_of(engine: Engine) -> int:
    """The cost of examining one generation: its live cells and, on a bounded board, its words of 64 cells."""
    return engine.population + (engine.size[0] * engine.size[1] // 64 if engine.size else 0)


def _shift(start: Cells, states: States, engine: Engine, farthest: int) -> Shift | None:
    now, states_now = engine.cells(), engine.states()
    if engine.size is None or engine.edges != "wrap":
        x, y = (now[0] - start[0]).tolist()
        return (x, y) if (now - (x, y) == start).all() and np.array_equal(states, states_now) else None
    width, height = engine.size
    turns = [list(_turns(start[:, axis], now[:, axis], engine.size[axis], farthest)) for axis in range(2)]
    for x, y in sorted(product(*turns), key=lambda shift: abs(shift[0]) + abs(shift[1])):
        places = (start[:, 1] + y) % height * width + (start[:, 0] + x) % width
        order = places.argsort()
        if np.array_equal(places[order], now[:, 1] * width + now[:, 0]) and np.array_equal(states[order], states_now):
            return x, y
    return None


def _turns(before: Cells, after: Cells, length: int, farthest: int) -> Iterator[int]:
    """The shifts along one axis of a torus that turn the old count of cells on each line into the new one."""
    old, new = (np.bincount(places, minlength=length).astype("<u2").tobytes() for places in (before, after))
    doubled, at = new + new, -1
    while 0 <= (at := doubled.find(old, at + 1)) < len(new):
        turn = (at // 2 + (length - 1) // 2) % length - (length - 1) // 2
        if at % 2 == 0 and abs(turn) <= farthest:
            yield turn
