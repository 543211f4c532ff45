"""What there is to say about something that repeats: its heat, its box, its apgcode, and which of its cells change."""

from functools import cached_property
from itertools import pairwise
from math import gcd
from typing import NamedTuple

import numpy as np

from lifeboard.life.analysis.apgcode import Cell, apgcode_of
from lifeboard.life.analysis.identify import Identity, identifying
from lifeboard.life.analysis.job import Job, advancing, finished
from lifeboard.life.engine import Engine
from lifeboard.life.factory import new_engine
from lifeboard.life.geometry import Cells, Size, States, bounds_of
from lifeboard.life.quota import Quota
from lifeboard.life.rules.rule import Rule
from lifeboard.life.rules.two_state import two_state
from lifeboard.message import Message, say

MOST_PORTRAYED_CELLS = 2_000_000
"""Over all the phases."""
AREA_PER_CELL = 10
"""An apgcode is spelt only if the boxes of the phases have at most this much area for each cell that is allowed."""


class Portrait(NamedTuple):
    identity: Identity
    heat: float
    """How many cells change in a generation, on average."""
    size: Size
    """The box that holds all of an oscillator's phases, or a spaceship's present one."""
    apgcode: str | None
    cells: frozenset[Cell]
    rotor: frozenset[Cell]
    """The cells of an oscillator that change. The rest of `cells` stand still."""

    @property
    def speed(self) -> Message | None:
        """As LifeWiki writes it, where c is one cell a generation."""
        less, more = sorted(map(abs, self.identity.shift or (0, 0)))
        if not more or not (period := self.identity.period):
            return None
        if 0 < less < more:
            return say("{speed}, oblique", speed=f"({more},{less})c/{period}")
        cells, generations = more // gcd(more, period), period // gcd(more, period)
        speed = f"{cells if cells > 1 else ''}c{f'/{generations}' if generations > 1 else ''}"
        return say("{speed}, diagonal", speed=speed) if less else say("{speed}, orthogonal", speed=speed)


class Identified(Identity):
    """What `Board.identify` returns. Its apgcode and heat are worked out when they are first read."""

    _subject: tuple[Engine, Rule]

    @classmethod
    def of(cls, engine: Engine, rule: Rule) -> "Identified":
        identified = cls(*finished(identifying(engine, rule)))
        if identified.period:
            identified._subject = engine.snapshot(), rule
        return identified

    @property
    def apgcode(self) -> str | None:
        return self._portrait.apgcode if self._portrait else None

    @property
    def heat(self) -> float | None:
        return self._portrait.heat if self._portrait else None

    @cached_property
    def _portrait(self) -> Portrait | None:
        return finished(portraying(*self._subject, self)) if self.period else None


def alone(cells: Cells, states: States | int, rule: Rule, quota: Quota) -> Engine:
    """A plane that has only these cells."""
    (plane := new_engine("infinite", None, quota, rule)).paint(np.ascontiguousarray(cells), states)
    return plane


def portraying(
    engine: Engine, rule: Rule, identity: Identity, most_cells: int = MOST_PORTRAYED_CELLS
) -> Job[Portrait | None]:
    """None if the board does not repeat, or is too large. Something that needs the board's edges has no apgcode."""
    if not (period := identity.period) or not 0 < engine.population * period <= most_cells:
        return None
    if engine.size:
        plane = alone(_in_one_piece(engine), engine.states(), rule, engine.quota)
        if (yield from identifying(plane, rule, period)) == identity:
            engine = plane
    engine, phases = engine.snapshot(), list[dict[Cell, int]]()
    for generation in range(period + 1):
        if sum(map(len, phases)) > most_cells:
            return None
        phases.append(dict(zip(map(tuple, engine.cells().tolist()), engine.states().tolist(), strict=True)))
        yield from advancing(engine, rule.after(generation), 1)
    changes = [{cell for cell, _ in before.items() ^ after.items()} for before, after in pairwise(phases)]
    moves = identity.kind == "spaceship"
    cells, rotor = frozenset(phases[0]), frozenset[Cell]().union(*(() if moves else changes))
    _, _, width, height = bounds_of(np.array([*cells | rotor])) or (0, 0, 0, 0)
    # An apgcode is the same in every orientation, so it means nothing under a rule that is not.
    is_isotropic = rule.is_two_state and two_state(rule).shapes is not None
    has_code = is_isotropic and not engine.size and width * height * period <= AREA_PER_CELL * most_cells
    code = apgcode_of(phases[:period], moves) if has_code else None
    return Portrait(identity, sum(map(len, changes)) / period, (width, height), code, cells, rotor)


def _in_one_piece(engine: Engine) -> Cells:
    """The live cells. A torus is cut open along its widest empty bands."""
    cells = engine.cells().copy()
    for axis, side in enumerate(engine.size or () if engine.edges == "wrap" else ()):
        lines = np.unique(cells[:, axis])
        first = lines[np.diff(lines, prepend=lines[-1] - side).argmax()]
        cells[:, axis] = (cells[:, axis] - first) % side
    return cells
