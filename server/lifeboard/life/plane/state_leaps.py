"""HashLife for a rule table: squares of states go in, and come out many generations later."""

from functools import cache
from typing import cast

import numpy as np

from lifeboard.life.kernels.jit import Kernel, compile_kernels
from lifeboard.life.limits import MAX_COORDINATE, check_coordinates
from lifeboard.life.plane import collect, step, tree
from lifeboard.life.plane import nodes as node_kernels
from lifeboard.life.plane.leaps import Leaps
from lifeboard.life.plane.nodes import LEAF_LEVEL, LEAF_SIDE, ROW
from lifeboard.life.plane.state_leaf import LEAF_CELLS, LEVELS_SHORT, SIDE
from lifeboard.life.quadtree import QUARTERS, SQUARE_SIDE, Squares, distinct, live_quarters
from lifeboard.life.quota import Quota
from lifeboard.life.rules.tree import Tree

SLICE_EFFORT = 30_000
LOG2_FIRST_STEP = 13
ACROSS = SQUARE_SIDE // LEAF_CELLS
"""The leaves along a square's side."""
SQUARE_LEVEL = LEAF_LEVEL + LEVELS_SHORT


@cache
def compile_all() -> None:
    for module in node_kernels, collect:
        compile_kernels(module)
    cast(Kernel, step.result_in_tree).compiled  # noqa: B018


class StateLeaps(Leaps):
    def __init__(self, squares: Squares, rule: Tree, quota: Quota) -> None:
        super().__init__(quota)
        self._step_size.log2_step = LOG2_FIRST_STEP + LEVELS_SHORT
        room, distances = np.zeros(SIDE * SIDE // 2, np.uint32), [x + y * SIDE for x, y in rule.cells]
        self._rule = rule.branches, np.array(distances, np.int64), rule.root, room, room.view(np.uint8)
        for start in range(0, len(squares.which), at_once := tree.SQUARES_AT_ONCE // ACROSS**2):
            cells = squares.contents[squares.which[start : start + at_once]]
            leaves = cells.reshape(-1, ACROSS, LEAF_CELLS, ACROSS, LEAF_CELLS).swapaxes(2, 3)
            words = np.ascontiguousarray(leaves).reshape(len(cells), ACROSS, ACROSS, -1).view(np.uint32)
            which, rows, columns = np.nonzero(words.any(axis=3))
            xs, ys = squares.places[start + which].T * ACROSS
            bits = np.pad(words[which, rows, columns], ((0, 0), (0, LEAF_SIDE - words.shape[3])))
            self._root = tree.painted(self._pool, self._root, (xs + columns, ys + rows, bits), alive=True)

    def advance(self, generations: int) -> int:
        """Work on one step for a slice of time. Returns the generations that passed, or 0 if it is not finished."""
        log2_step = max(self._step_size.towards(generations << LEVELS_SHORT), LEVELS_SHORT)
        if not (root := self._leap(step.result_in_tree, (0, None, self._rule), log2_step, SLICE_EFFORT)):
            return 0
        self._root = root
        return 1 << log2_step - LEVELS_SHORT

    def squares(self, most: int) -> Squares | None:
        """The squares that have live cells, or None if there are more than `most`."""
        root = tree.padded(self._pool, self._root, SQUARE_LEVEL + 1)
        rows = self._pool.rows
        nodes = rows[root.node, :4]
        places, nodes = (QUARTERS - 1)[nodes > 0], nodes[nodes > 0]
        for _ in range(SQUARE_LEVEL + 1, root.level):
            places, nodes = live_quarters(places, rows[nodes, :4])
            if len(nodes) > most:
                return None
            if len(nodes) and np.abs(places).max() >= MAX_COORDINATE // SQUARE_SIDE:
                check_coordinates(2 * MAX_COORDINATE)
        nodes, _, which = distinct(np.append(0, nodes))
        grid = nodes.reshape(-1, 1, 1)
        while (side := grid.shape[1]) < ACROSS:
            grid = rows[grid, :4].reshape(-1, side, side, 2, 2).swapaxes(2, 3).reshape(-1, 2 * side, 2 * side)
        words = rows.ravel()[grid[..., None].astype(np.int64) * ROW + np.arange(LEAF_CELLS**2 // 4)]
        cells = words.view(np.uint8).reshape(-1, ACROSS, ACROSS, LEAF_CELLS, LEAF_CELLS)
        return Squares(places, which[1:], cells.swapaxes(2, 3).reshape(-1, SQUARE_SIDE, SQUARE_SIDE))
