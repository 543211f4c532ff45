"""The infinite plane: a root in a pool of nodes. `step` explains HashLife, and `nodes` the pool's layout."""

from collections.abc import Iterable
from contextlib import nullcontext
from typing import Self

import numpy as np

from lifeboard.life.engine import by_life
from lifeboard.life.geometry import Cells, Pixels, Rect, States, View, bounds_of
from lifeboard.life.kernels.circuit import RELATIVE_COST, circuit_of
from lifeboard.life.limits import check_inside
from lifeboard.life.plane import quadtree_io, step, tree
from lifeboard.life.plane.leaps import Leaps
from lifeboard.life.quadtree import Quadtree
from lifeboard.life.quota import Quota
from lifeboard.life.rules.rule import Rule
from lifeboard.life.rules.two_state import two_state

SLICE_EFFORT = 12_000


class Plane(Leaps):
    def advance(self, rule: Rule, generations: int) -> int:
        """Work on one HashLife step for a slice of time. Returns 0 if the step is not finished."""
        rule, log2_step = two_state(rule), self._step_size.towards(generations)
        if rule.counts:
            find, number, effort = step.result_of, rule.counts.mask, SLICE_EFFORT
        else:
            find, number, effort = step.result_in_circuit, self._pool.number_for(rule), SLICE_EFFORT // RELATIVE_COST
        with nullcontext() if rule.counts else circuit_of(rule) as circuit:
            if not (root := self._leap(find, (number, circuit, None), log2_step, effort)):
                return 0
        self._root = self._checked(root)
        return 1 << log2_step

    def paint(self, cells: Cells, states: States | int) -> None:
        check_inside(bounds_of(cells), None)
        self._paint(
            (squares, alive) for some, alive in by_life(cells, states) for squares in tree.squares_of_cells(some)
        )

    def paste(self, pixels: Pixels, x: int, y: int) -> None:
        check_inside(Rect(x, y, pixels.shape[1], pixels.shape[0]), None)
        self._paint((squares, True) for squares in tree.squares_of_pixels(pixels, x, y))

    def plant(self, quadtree: Quadtree) -> None:
        """Replace all the cells."""
        self._start_from(self._checked(quadtree_io.planted(self._pool, quadtree)))

    def quadtree(self) -> Quadtree:
        return quadtree_io.quadtree_of(self._pool, self._root)

    def states_in(self, view: View) -> Pixels:
        return self.render(view).clip(0, 1)

    def states(self) -> States:
        self.quota.check_listable(population := self.population)
        return np.ones(population, np.uint8)

    def detached(self, quota: Quota) -> Self:
        twin = type(self)(quota)
        twin.plant(self.quadtree())
        return twin

    def _paint(self, parts: Iterable[tuple[tree.LooseLeaves, bool]]) -> None:
        root = self._root
        for squares, alive in parts:
            root = tree.painted(self._pool, root, squares, alive)
        self._start_from(root)
