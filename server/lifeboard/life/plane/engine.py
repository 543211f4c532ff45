"""The infinite plane: a root in a pool of nodes. `step` explains HashLife, and `nodes` the pool's layout."""

import copy
from collections.abc import Iterable
from contextlib import nullcontext
from typing import Self

import numpy as np

from lifeboard.life.edges import Edges
from lifeboard.life.engine import Engine, Frozen, by_life
from lifeboard.life.geometry import Cells, Pixels, Rect, States, View, bounds_of
from lifeboard.life.kernels.circuit import RELATIVE_COST, circuit_of
from lifeboard.life.limits import MAX_COORDINATE, check_coordinates, check_inside
from lifeboard.life.plane import quadtree_io, scan, step, survey, tree
from lifeboard.life.plane.leaps import Leaps
from lifeboard.life.plane.pool import Root
from lifeboard.life.quadtree import ANCHOR, Quadtree
from lifeboard.life.quota import Quota
from lifeboard.life.rules.rule import Rule
from lifeboard.life.rules.two_state import two_state

SLICE_EFFORT = 12_000


class Plane(Leaps):
    edges: Edges = "infinite"
    size = None
    anchor = ANCHOR

    @property
    def population(self) -> int:
        return survey.population(self._pool, self._root)

    @property
    def bounds(self) -> Rect | None:
        return survey.bounds(self._pool, self._root)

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

    def render(self, view: View) -> Pixels:
        return survey.render(self._pool, self._root, view)

    def states_in(self, view: View) -> Pixels:
        return self.render(view).clip(0, 1)

    def states(self) -> States:
        self.quota.check_listable(population := self.population)
        return np.ones(population, np.uint8)

    def cells(self) -> Cells:
        population = self.population
        self.quota.check_listable(population)
        cells = np.empty((population, 2), np.int64)
        scan.list_cells(self._pool.store[0], *tree.placed_leaves(self._pool, self._root), cells)
        return cells

    def snapshot(self) -> Self:
        """The snapshot is only another root in the same pool, so the two must be used by one thread at a time."""
        twin = copy.copy(self)
        twin._start_from(self._root)
        return twin

    def detached(self, quota: Quota) -> Self:
        twin = type(self)(quota)
        twin.plant(self.quadtree())
        return twin

    def freeze(self) -> Frozen:
        return Frozen(self._pool.bytes_under(self._root), self.snapshot().snapshot)

    def tidy(self, unless_shared_with: Engine | None = None) -> None:
        if not (isinstance(unless_shared_with, Plane) and unless_shared_with._pool is self._pool):
            self._pool.tidy()

    def _paint(self, parts: Iterable[tuple[tree.LooseLeaves, bool]]) -> None:
        root = self._root
        for squares, alive in parts:
            root = tree.painted(self._pool, root, squares, alive)
        self._start_from(root)

    def _checked(self, root: Root) -> Root:
        if root.level > survey.HIGHEST_ROOT:
            check_coordinates(1 << root.level - 2)
        if 1 << root.level - 1 > MAX_COORDINATE:
            check_inside(survey.bounds(self._pool, root), None)
        return root
