"""A root in a pool of nodes, taken forward a HashLife step at a time. What its leaves hold is left to a subclass."""

import copy
from collections.abc import Callable
from typing import Any, ClassVar, Self, cast

import numpy as np

from lifeboard.life.edges import Edges
from lifeboard.life.engine import Engine, Frozen
from lifeboard.life.geometry import Cells, Pixels, Rect, States, View
from lifeboard.life.limits import MAX_COORDINATE, check_coordinates, check_inside
from lifeboard.life.plane import scan, step, survey, tree
from lifeboard.life.plane.pool import FIRST_ROWS, Pool, Root
from lifeboard.life.plane.step_size import StepSize
from lifeboard.life.quadtree import ANCHOR
from lifeboard.life.quota import Quota

SLOW_FILL_STEPS = 256


class Leaps:
    edges: Edges = "infinite"
    size = None
    anchor = ANCHOR
    levels_short: ClassVar[int] = 0
    first_rows: ClassVar[int] = FIRST_ROWS

    _root: Root
    _step_size: StepSize
    _step_effort: int
    _on_last_try: bool

    def __init__(self, quota: Quota) -> None:
        self.quota, self._pool = quota, Pool(quota, self.levels_short, self.first_rows)
        self._steps_since_full = 0
        self.effort = 0
        """How many results the last slice worked out."""
        self._start_from(self._pool.pin(0, tree.LOWEST_ROOT))

    @property
    def population(self) -> int:
        return survey.population(self._pool, self._root)

    @property
    def bounds(self) -> Rect | None:
        return survey.bounds(self._pool, self._root)

    def render(self, view: View) -> Pixels:
        return survey.render(self._pool, self._root, view)

    def cells(self) -> Cells:
        return self._listed()[0]

    def snapshot(self) -> Self:
        """The snapshot is only another root in the same pool, so the two must be used by one thread at a time."""
        twin = copy.copy(self)
        twin._start_from(self._root)
        return twin

    def freeze(self) -> Frozen:
        return Frozen(self._pool.bytes_under(self._root), cast(Engine, self.snapshot()).snapshot)

    def tidy(self, unless_shared_with: Engine | None = None) -> None:
        if not (isinstance(unless_shared_with, Leaps) and unless_shared_with._pool is self._pool):
            self._pool.tidy()

    def _listed(self) -> tuple[Cells, States]:
        """The live cells and, if the leaves have states, those."""
        self.quota.check_listable(population := self.population)
        cells, states = np.empty((population, 2), np.int64), np.empty(population if self.levels_short else 0, np.uint8)
        leaves = tree.placed_leaves(self._pool, self._root)
        scan.list_cells(self._pool.store[0], *leaves, self.levels_short, cells, states)
        return cells, states

    def _checked(self, root: Root) -> Root:
        if (level := root.level - self.levels_short) > survey.HIGHEST_ROOT:
            check_coordinates(1 << level - 2)
        if 1 << level - 1 > MAX_COORDINATE:
            check_inside(survey.bounds(self._pool, root), None)
        return root

    def _start_from(self, root: Root) -> None:
        self._root, self._step_size = root, StepSize()
        self._step_effort, self._on_last_try = 0, False

    def _leap(self, find: Callable[..., Any], rule: tuple[Any, ...], log2_step: int, effort: int) -> Root | None:
        """Spend some effort on a step, and return its result once there is one. `find` is a kernel from `step`."""
        in_levels = log2_step + self.levels_short
        # Two more levels leave room for 2**log2_step cells of growth on every side of the result.
        padded = tree.padded(self._pool, self._root, max(self._root.level, in_levels + 1) + 2)
        stack = np.empty(padded.level * step.FRAME, np.int64)
        result, effort_left = find(self._pool.store, stack, padded.node, padded.level, in_levels, *rule, effort)
        self.effort = effort - effort_left
        self._step_effort += self.effort
        if result == step.OUT_OF_ROWS:
            self._make_room(log2_step)
        if result < 0:
            return None
        self._step_size.finished(log2_step, self._step_effort, self._pool.most_rows)
        self._step_effort, self._on_last_try = 0, False
        self._steps_since_full += 1
        return tree.trimmed(self._pool, self._pool.pin(result, padded.level - 1))

    def _make_room(self, log2_step: int) -> None:
        pool = self._pool
        # A pool that took many steps to fill is mostly old generations, and a larger one would not be faster.
        filled_slowly, self._steps_since_full = self._steps_since_full >= SLOW_FILL_STEPS, 0
        if filled_slowly:
            pool.collect(keep_results=True)
        elif not pool.grow():
            if self._on_last_try:
                self._on_last_try = False
                raise pool.refusal()
            self._on_last_try = log2_step == 0
            pool.collect(keep_results=not self._on_last_try)
            self._step_size.overflowed(log2_step)
            self._step_effort = 0
