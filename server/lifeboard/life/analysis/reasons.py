"""Why a cell lives or dies: the 3 × 3 block around it, and a sentence on what the rule does with that block."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifeboard.life.edges import PLAIN_EDGES, ring_of
from lifeboard.life.engine import Engine
from lifeboard.life.geometry import Pixels, Rect, View, bounds_of
from lifeboard.life.rules.blocks import BIT_AT, BLOCKS, CENTRE, shape_of
from lifeboard.life.rules.rule import Counts
from lifeboard.life.rules.two_state import TwoStateRule, count_around
from lifeboard.message import Message, either, say, say_count, say_in

Blocks = NDArray[np.uint16]

_OUTCOMES = {
    (False, False): say_in("what a cell does", "stays dead"),
    (False, True): say_in("what a cell does", "is born"),
    (True, False): say_in("what a cell does", "dies"),
    (True, True): say_in("what a cell does", "survives"),
}
"""By whether the cell is alive, and whether it will be."""


class Fate(NamedTuple):
    neighbours: int
    """The live neighbours, counting only those that the rule looks at."""
    lives: bool
    reason: Message


@lru_cache(maxsize=32)
def fates_under(rule: TwoStateRule) -> list[Fate]:
    """The fate of the centre of each of the 512 blocks."""
    count_of = rule.count_at_sides if rule.side_counts or rule.is_hexagonal else count_around
    outcomes = {(block & CENTRE, count_of(block), rule.table[block]) for block in BLOCKS}

    def fate(block: int) -> Fate:
        count, is_alive, lives = count_of(block), bool(block & CENTRE), bool(rule.table[block])
        seen = say_count("{count} live neighbour", "{count} live neighbours", count)
        if counts := rule.counts or rule.side_counts:
            outcome = _by_count(counts, is_alive, count)
            if rule.side_counts and not rule.is_hexagonal:
                seen = say_count(
                    "{count} live neighbour at its four sides", "{count} live neighbours at its four sides", count
                )
        else:
            outcome = _OUTCOMES[is_alive, lives]
            if (block & CENTRE, count, not lives) in outcomes:
                seen = (
                    say_count(
                        "{count} live neighbour, in the shape {shape}",
                        "{count} live neighbours, in the shape {shape}",
                        count,
                        shape=shape_of(block),
                    )
                    if rule.shapes
                    else say_count(
                        "{count} live neighbour, in just these places",
                        "{count} live neighbours, in just these places",
                        count,
                    )
                )
        # Translators: As in "3 live neighbours: survives".
        return Fate(count, lives, say("{neighbours}: {fate}", neighbours=seen, fate=outcome))

    return list(map(fate, BLOCKS))


def blocks_in(engine: Engine, rect: Rect) -> Blocks:
    """The block around each cell of `rect`, indexed [y, x]."""
    return blocks_within(with_rim(engine, rect))


def with_rim(engine: Engine, rect: Rect) -> Pixels:
    """The states of `rect` and of a ring of cells around it. On a torus, `rect` may run past the board's sides."""
    rim = rect.grown(1)
    cells = np.zeros((rim.height, rim.width), np.uint8)
    width, height = engine.size if engine.size and engine.edges == "wrap" else (0, 0)
    for across, down in product({-width, 0, width}, {-height, 0, height}):
        seen = rim._replace(x=rim.x + across, y=rim.y + down)
        if not engine.size or (seen & Rect(0, 0, *engine.size)).width:
            cells |= engine.states_in(View(*seen))
    if engine.size and engine.edges not in PLAIN_EDGES:
        outside, joined = ring_of(engine.edges, engine.size)
        is_seen = ((outside >= rim[:2]) & (outside < (rim.right, rim.bottom))).all(axis=1)
        if area := bounds_of(joined[is_seen]):
            (xs, ys), (from_xs, from_ys) = (outside[is_seen] - rim[:2]).T, (joined[is_seen] - area[:2]).T
            cells[ys, xs] = engine.states_in(View(*area))[from_ys, from_xs]
    return cells


def blocks_within(rimmed: Pixels) -> Blocks:
    """The block around each cell, except for the cells of the outer ring."""
    rows, columns = rimmed.shape[0] - 2, rimmed.shape[1] - 2
    blocks = np.zeros((rows, columns), np.uint16)
    for (x, y), bit in BIT_AT.items():
        blocks += np.multiply(rimmed[y + 1 :, x + 1 :][:rows, :columns], bit, dtype=np.uint16)
    return blocks


def with_reason(was_alive: bool, fate: Fate) -> Message:
    if was_alive:
        # Translators: About a cell. The reason is like "3 live neighbours: survives".
        return say("It was alive, with {reason}.", reason=fate.reason)
    # Translators: About a cell. The reason is like "2 live neighbours: stays dead".
    return say("It was dead, with {reason}.", reason=fate.reason)


def _by_count(counts: Counts, is_alive: bool, count: int) -> Message:
    if not is_alive:
        return (
            say_in("what a cell does", "is born, by reproduction") if count in counts.born else _OUTCOMES[False, False]
        )
    if count in counts.survives:
        return _OUTCOMES[True, True]
    if not counts.survives:
        return say_in("what a cell does", "dies, as every cell does under this rule")
    if count < min(counts.survives):
        return say_in("what a cell does", "dies of under-population")
    if count > max(counts.survives):
        return say_in("what a cell does", "dies of over-population")
    return say_in(
        "what a cell does", "dies, as this rule keeps only cells with {counts}", counts=either(sorted(counts.survives))
    )
