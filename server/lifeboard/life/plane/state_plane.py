"""The plane as a tree of many states, which runs rule tables by HashLife. `state_leaf` explains its leaves."""

from collections.abc import Callable
from typing import Self, cast

import numpy as np

from lifeboard.errors import PatternError
from lifeboard.life.geometry import Cells, Pixels, Rect, States, View, bounds_of, cells_of
from lifeboard.life.limits import check_inside
from lifeboard.life.plane import quadtree_io, step, survey, tree
from lifeboard.life.plane.leaps import Leaps
from lifeboard.life.plane.pool import Pool, Root
from lifeboard.life.plane.state_leaf import LEVELS_SHORT, StateRule, state_rule
from lifeboard.life.quota import Quota
from lifeboard.life.rules.rule import Rule
from lifeboard.life.rules.tree import Tree
from lifeboard.life.state_quadtree import StateQuadtree

LOG2_FIRST_STEP = 13


class NoRoomToHashError(PatternError):
    """A step could not be taken within the memory. The cells are as they were."""


class StatePlane(Leaps):
    levels_short, first_rows = LEVELS_SHORT, 8192
    _program: tuple[int, None, StateRule] | None = None
    """The last rule, as the kernel takes it."""

    @classmethod
    def built(cls, build: Callable[[Pool], Root], quota: Quota) -> Self:
        """A plane whose cells are the tree that `build` makes in its pool."""
        plane = cls(quota)
        plane._start_from(plane._checked(build(plane._pool)))
        return plane

    @classmethod
    def of(cls, quadtree: StateQuadtree, quota: Quota) -> Self:
        return cls.built(lambda pool: quadtree_io.planted_states(pool, quadtree), quota)

    def advance(self, rule: Rule, generations: int, effort: int) -> int:
        """Work on one HashLife step until the effort is spent. Returns 0 if the step is not finished."""
        number, log2_step = self._pool.number_for(rule), self._step_size.towards(generations)
        if not self._program or self._program[0] != number:
            self._program = number, None, state_rule(cast(Tree, rule.transitions()))
        try:
            root = self._leap(step.result_in_tree, self._program, log2_step, effort)
        except PatternError as error:
            raise NoRoomToHashError(error.message) from None
        if not root:
            return 0
        self._root = self._checked(root)
        return 1 << log2_step

    def paint(self, cells: Cells, states: States | int) -> None:
        check_inside(bounds_of(cells), None)
        root = self._root
        for values, alive in (255, False), (states, True):
            for leaves in tree.squares_of_states(cells, values):
                root = tree.painted(self._pool, root, leaves, alive)
        self._start_from(root)

    def paste(self, pixels: Pixels, x: int, y: int) -> None:
        check_inside(Rect(x, y, pixels.shape[1], pixels.shape[0]), None)
        self.paint(cells_of(pixels) + np.array([x, y]), pixels[pixels > 0])

    def discard(self) -> None:
        """Give up the cells and, if a snapshot will keep the pool alive, the memory that it does not need."""
        self._root = self._pool.pin(0, tree.LOWEST_ROOT)
        if self._pool.is_shared:
            self.tidy()

    def quadtree(self) -> StateQuadtree:
        return quadtree_io.state_quadtree_of(self._pool, self._root)

    def states_in(self, view: View) -> Pixels:
        return survey.render(self._pool, self._root, view, shows_states=True)

    def states(self) -> States:
        return self._listed()[1]

    def detached(self, quota: Quota) -> Self:
        return self.of(self.quadtree(), quota)

    def _start_from(self, root: Root) -> None:
        super()._start_from(root)
        self._step_size.log2_step = LOG2_FIRST_STEP
