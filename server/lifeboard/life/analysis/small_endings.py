"""How a small pattern ends, found in a few milliseconds. `settling` finds the same for any board, but slowly.

Every generation is remembered by its hash, so the first that has been seen before gives the answer. Spaceships that
leave other things behind keep a board from repeating, and show themselves as a population that repeats.
"""

from collections.abc import Iterator

import numpy as np

from lifeboard.life.analysis.identify import Identity, identifying
from lifeboard.life.analysis.endings import (
    LONGEST_POPULATION_PERIOD,
    STEADY,
    Ending,
    SettleDetector,
    population_period,
    steady_from,
)
from lifeboard.life.analysis.job import Job, advancing
from lifeboard.life.engine import Engine
from lifeboard.life.rules.two_state import TwoStateRule

BATCH = 40
GENERATIONS_TO_MEET = 64
"""For each cell between them, the longest that two spaceships are thought to take to meet."""

Record = tuple[int, int, int, int]
"""A generation's population, a hash of its cells, and the x and y from which that counts them."""


def finding_ending(engine: Engine, rule: TwoStateRule, enough: int, limit: int) -> Job[tuple[Ending | None, int]]:
    """The ending, if one is found, and the generations that were watched. The cells must span less than 2^30.

    The search stops after `enough` generations, unless the population repeats then: that is followed to the `limit`.
    """
    seen: dict[int, tuple[int, int, int]] = {}
    populations: list[int] = []
    cycle, look_ahead_at = None, 0
    for records in _recording(engine, rule):
        for population, fingerprint, x, y in records:
            now = len(populations)
            if not population:
                return Ending(now, Identity("empty")), now
            if fingerprint in seen:
                first, first_x, first_y = seen[fingerprint]
                return (yield from _repeating(engine, rule, populations, first, (x - first_x, y - first_y))), now
            seen[fingerprint] = now, x, y
            populations.append(population)
            if now % BATCH or now < STEADY:
                continue
            if (cycle := population_period(populations)) and not engine.size and now >= look_ahead_at:
                if (yield from _flies_apart((yield from _later(engine, rule, now)), rule, cycle)):
                    return Ending(steady_from(populations, cycle), None), now
                look_ahead_at = now + STEADY
            if now >= (limit if cycle else enough):
                is_circling = cycle and engine.edges == "wrap" and (first := steady_from(populations, cycle)) < now // 2
                return Ending(first, None) if is_circling else None, now
        yield
    if engine.size and enough == limit:  # It has too many cells to list, but may yet fill its board and stop.
        detector = SettleDetector(engine, rule)
        return (yield from detector.searching(limit)), detector.generation
    return None, len(populations)


def _recording(engine: Engine, rule: TwoStateRule) -> Iterator[list[Record]]:
    """Every generation from the present one, in batches, until there are too many cells."""
    from lifeboard.life.analysis import sparse  # It imports Numba, which is slow.

    start, (width, height), wrap = engine.cells(), engine.size or (0, 0), engine.edges == "wrap"
    cells, table = np.empty(sparse.SLOTS, np.int64), np.empty((2, sparse.SLOTS), np.int64)
    totals, records, count = np.zeros(sparse.SLOTS, np.uint16), np.empty((BATCH, 3), np.int64), len(start)
    cells[:count] = (start if engine.size else start - start[:1]) @ (1, sparse.ROW)
    half, fates = sparse.ROW // 2, np.array(list(rule.table), np.uint8)
    while count <= sparse.MOST_CELLS:
        filled, count = sparse.run(cells, count, table, totals, width, height, wrap, fates, records)
        yield [
            (population, fingerprint, (place + half) % sparse.ROW - half, (place + half) // sparse.ROW)
            for population, fingerprint, place in records[:filled].tolist()
        ]


def _repeating(
    engine: Engine, rule: TwoStateRule, populations: list[int], first: int, shift: tuple[int, int]
) -> Job[Ending]:
    """The ending of a board whose next generation is generation `first` again, moved by `shift`."""
    period = len(populations) - first
    if not engine.size or engine.edges != "wrap":
        return Ending(first, Identity.repeating(period, shift))
    x, y = ((cells + side // 2) % side - side // 2 for cells, side in zip(shift, engine.size, strict=True))
    identity = Identity.repeating(period, (x, y))
    if identity.kind == "oscillator" and period > 2:  # It may be one ship or several that have been round the torus.
        later = yield from _later(engine, rule, first)
        if (sooner := (yield from identifying(later, rule, min(period, LONGEST_POPULATION_PERIOD)))).period:
            return Ending(first, sooner)
        cycle = population_period(populations[first:] * (STEADY // period + 1))
        if cycle and period > max(4 * cycle, min(engine.size)):
            return Ending(first, None)
    return Ending(first, identity)


def _later(engine: Engine, rule: TwoStateRule, generations: int) -> Job[Engine]:
    engine = engine.snapshot()
    yield from advancing(engine, rule, generations)
    return engine


def _flies_apart(near: Engine, rule: TwoStateRule, cycle: int) -> Job[bool]:
    """Whether, when all that could meet has met, the population is the same and is spread far wider."""
    span = _span(near)
    far = yield from _later(near, rule, cycle << (GENERATIONS_TO_MEET * span).bit_length())
    return far.population == near.population and _span(far) > 2 * span


def _span(engine: Engine) -> int:
    return max(bounds[2:]) if (bounds := engine.bounds) else 0
