"""A short record of every generation of a board: from `sparse` while it has few cells, or else from its own engine."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from lifeboard.life.analysis.identify import effort_of
from lifeboard.life.analysis.job import advancing, finished
from lifeboard.life.edges import PLAIN_EDGES
from lifeboard.life.engine import Engine
from lifeboard.life.rules.rule import Rule
from lifeboard.life.rules.two_state import TwoStateRule, two_state

MOST_RECORDED_EFFORT = 100_000
"""A board of which one generation costs more than this is not recorded."""
MOST_SPARSE_CELLS, WIDEST_SPARSE = 3000, 2**30
BATCH = 40


class Record(NamedTuple):
    population: int
    fingerprint: int
    """A hash of the cells' places relative to (x, y). Hashes from different recorders cannot be compared."""
    x: int
    y: int
    ends_slice: bool = True
    """Whether about a millisecond of work has passed, so that the caller should yield."""


Recorder = Callable[[Engine, int], Iterator[Record]]
"""Given an engine and its generation, yields that one and each later one, until the board is too large for it."""


def recorder_for(engine: Engine, rule: Rule) -> Recorder | None:
    """The fastest recorder for this board, or None if the board is too large to record."""
    is_small = engine.population <= MOST_SPARSE_CELLS and max((engine.bounds or (0,) * 4)[2:]) < WIDEST_SPARSE
    if is_small and rule.is_two_state and engine.edges in PLAIN_EDGES:
        return partial(_by_sparse, two_state(rule))
    return partial(_by_engine, rule) if effort_of(engine) <= MOST_RECORDED_EFFORT else None


def _by_engine(rule: Rule, engine: Engine, generation: int) -> Iterator[Record]:
    engine = engine.snapshot()
    while effort_of(engine) <= MOST_RECORDED_EFFORT:
        cells = engine.cells()
        x, y = cells[0].tolist() if len(cells) and not engine.size else (0, 0)
        state = (cells - (x, y)).tobytes(), engine.states().tobytes(), generation % rule.turns
        yield Record(len(cells), hash(state), x, y)
        finished(advancing(engine, rule.after(generation), 1))
        generation += 1


def _by_sparse(rule: TwoStateRule, engine: Engine, _generation: int) -> Iterator[Record]:
    from lifeboard.life.analysis import sparse  # It imports Numba, which is slow.

    if (count := engine.population) > sparse.CAPACITY:
        return
    start, (width, height), wrap = engine.cells(), engine.size or (0, 0), engine.edges == "wrap"
    cells, table = np.empty(sparse.SLOTS, np.int64), np.empty((2, sparse.SLOTS), np.int64)
    totals, rows = np.zeros(sparse.SLOTS, np.uint16), np.empty((BATCH, 3), np.int64)
    cells[:count] = (start if engine.size else start - start[:1]) @ (1, sparse.ROW_STRIDE)
    half, fates = sparse.ROW_STRIDE // 2, np.array(list(rule.table), np.uint8)
    while count <= sparse.CAPACITY:
        filled, count = sparse.run(cells, count, table, totals, width, height, wrap, fates, rows)
        for number, (population, fingerprint, place) in enumerate(rows[:filled].tolist(), 1):
            y, x = divmod(place + half, sparse.ROW_STRIDE)
            yield Record(population, fingerprint, x - half, y, number == filled)
