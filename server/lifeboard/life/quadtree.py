"""A pattern as squares of squares, each distinct one listed once: a few kilobytes can hold trillions of cells."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

BLOCK_LEVEL = 3
SQUARE_LEVEL = 5
SQUARE_SIDE = 2**SQUARE_LEVEL
ANCHOR = (0, 1)
"""The first cell of the root's south-east quarter. This is Golly's convention, which macrocell files share."""
QUARTERS = np.array([(0, 0), (1, 0), (0, 1), (1, 1)])
"""The column and row of the nw, ne, sw and se quarters within their square."""

Indexes = NDArray[np.int64]


@dataclass(frozen=True)
class Quadtree:
    """A square of level k is 2**k cells a side. In every array, row 0 is the empty square.

    `blocks` has the squares of level 3, as eight bytes, one a row, with the lowest bit on the left.
    `levels[i]` has those of level 4 + i, as the rows of their nw, ne, sw and se quarters one level down.
    The last row of the last array is the root.
    """

    blocks: NDArray[np.uint8]
    levels: list[NDArray[np.int64]]

    @property
    def level(self) -> int:
        return BLOCK_LEVEL + len(self.levels)


class Squares(NamedTuple):
    """A pattern of many states, as the squares of 32 × 32 cells that have any life."""

    places: NDArray[np.int64]
    """Each square's column and row, counted in squares from the anchor."""
    which: NDArray[np.intp]
    """Each square's index in `contents`."""
    contents: NDArray[np.uint8]
    """The states, indexed [square, y, x]."""


def distinct(values: np.ndarray) -> tuple[np.ndarray, Indexes, Indexes]:
    """Like np.unique with an index and an inverse, but without holding the GIL, which would pause every room."""
    order = values.argsort(axis=None)
    ordered = values.ravel()[order]
    is_first = np.append(True, ordered[1:] != ordered[:-1])
    inverse = np.empty(len(order), np.int64)
    inverse[order] = np.cumsum(is_first.astype(np.int64)) - 1
    return ordered[is_first], order[is_first], inverse


def distinct_fours(fours: Indexes) -> tuple[Indexes, Indexes]:
    """The distinct rows, and each row's index among them. np.unique(axis=0) is far slower, and holds the GIL."""
    *_, halves = distinct(fours[:, ::2] << 32 | fours[:, 1::2])
    north, south = halves.reshape(-1, 2).T
    _, first, index = distinct(north << 32 | south)
    return fours[first], index
