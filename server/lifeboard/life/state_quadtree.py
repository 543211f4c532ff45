"""A pattern of many states as squares of squares, each distinct one listed once, as a macrocell file has it."""

from typing import NamedTuple

import numpy as np

from lifeboard.life.geometry import Pixels
from lifeboard.life.limits import MAX_COORDINATE, check_coordinates
from lifeboard.life.quadtree import QUARTERS, SQUARE_LEVEL, SQUARE_SIDE, Indexes, Squares

SPARE_SQUARES = 8
"""A level lists the empty square, and perhaps some padding, beside those that are in the pattern."""


class StateQuadtree(NamedTuple):
    """In every array row 0 is the empty square. The root is the last row of the last, and is centred on the anchor."""

    leaves: Pixels
    """The squares of 2 × 2 states."""
    levels: list[Indexes]
    """`levels[i]` has the squares of level 2 + i, as the rows of their nw, ne, sw and se quarters one level down."""

    def padded(self) -> "StateQuadtree":
        """The same cells, under a root whose quarters are at least as large as Squares."""
        arrays: list[np.ndarray] = [self.leaves, *self.levels]
        while len(arrays) <= SQUARE_LEVEL:
            top = arrays.pop()
            arrays += [np.vstack([top, np.fliplr(np.diag(top[-1]))]), np.array([[0] * 4, len(top) + np.arange(4)])]
        return StateQuadtree(arrays[0], arrays[1:])

    def squares(self, most: int) -> Squares | None:
        """The tree written out, or None if that would take more than `most` squares."""
        leaves, levels = self.padded()
        nodes = levels[-1][-1]
        places, nodes = (QUARTERS - 1)[nodes > 0], nodes[nodes > 0]
        for fours in reversed(levels[SQUARE_LEVEL - 1 : -1]):
            parent, which = np.nonzero(quarters := fours[nodes])
            if len(parent) > most:
                return None
            places, nodes = 2 * places[parent] + QUARTERS[which], quarters[parent, which]
            if len(nodes) and np.abs(places).max() > MAX_COORDINATE // SQUARE_SIDE:
                check_coordinates(2 * MAX_COORDINATE)
        contents = leaves.reshape(-1, 2, 2)
        for fours in levels[: SQUARE_LEVEL - 1]:
            if len(fours) * 4 * contents[0].size > (most + SPARE_SQUARES) * SQUARE_SIDE**2:
                return None
            side = contents.shape[1]
            contents = contents[fours].reshape(-1, 2, 2, side, side).swapaxes(2, 3).reshape(-1, 2 * side, 2 * side)
        return Squares(places.astype(np.int64), nodes, contents)

    def state_counts(self, population: int) -> list[int]:
        """How many cells there are in each of the 256 states. The count of dead ones means nothing."""
        arrays: list[np.ndarray] = [self.leaves, *self.levels]
        times = np.zeros(len(arrays[-1]), np.int64 if population < 2**63 else object)
        times[-1] = 1
        while arrays:
            fours = arrays.pop()
            above, times = times, np.zeros(len(arrays[-1]) if arrays else 256, times.dtype)
            np.add.at(times, fours.ravel(), above.repeat(4))
        return list(times.tolist())
