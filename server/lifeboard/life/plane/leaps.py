"""A root in a pool of nodes, taken forward a HashLife step at a time. What its leaves hold is left to a subclass."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lifeboard.life.plane import step, tree
from lifeboard.life.plane.pool import Pool, Root
from lifeboard.life.plane.step_size import StepSize
from lifeboard.life.quota import Quota

SLOW_FILL_STEPS = 256


class Leaps:
    _root: Root
    _step_size: StepSize
    _step_effort: int
    _on_last_try: bool

    def __init__(self, quota: Quota) -> None:
        self.quota, self._pool = quota, Pool(quota)
        self._steps_since_full = 0
        self._start_from(self._pool.pin(0, tree.LOWEST_ROOT))

    def _start_from(self, root: Root) -> None:
        self._root, self._step_size = root, StepSize()
        self._step_effort, self._on_last_try = 0, False

    def _leap(self, find: Callable[..., Any], rule: tuple[Any, ...], log2_step: int, effort: int) -> Root | None:
        """Spend some effort on a step, and return its result once there is one. `find` is a kernel from `step`."""
        # Two more levels leave room for 2**log2_step cells of growth on every side of the result.
        padded = tree.padded(self._pool, self._root, max(self._root.level, log2_step + 1) + 2)
        stack = np.empty(padded.level * step.FRAME, np.int64)
        result, effort_left = find(self._pool.store, stack, padded.node, padded.level, log2_step, *rule, effort)
        self._step_effort += effort - effort_left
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
