"""Cells, rectangles and views. x grows right and y down; rectangles are half-open."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Size = tuple[int, int]

Cells = NDArray[np.int64]
"""An (n, 2) array of x, y."""

States = NDArray[np.uint8]
"""The state of each cell in a list. State 0 is dead, and under a rule of two states 1 is alive."""

Pixels = NDArray[np.uint8]
"""An image, indexed [y, x]. It holds states, or shades from 0 to FULL that show how much of each pixel is alive."""

FULL = 15


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def __and__(self, other: "Rect") -> "Rect":
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Rect(x, y, right - x, bottom - y) if x < right and y < bottom else Rect(x, y, 0, 0)

    def __or__(self, other: "Rect") -> "Rect":
        x, y = min(self.x, other.x), min(self.y, other.y)
        return Rect(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)

    def grown(self, margin: int) -> "Rect":
        return Rect(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)

    def holds(self, other: "Rect") -> bool:
        return self | other == self


class View(NamedTuple):
    """`columns` × `rows` pixels from the cell (x, y), each a square of 2**log2_scale cells a side."""

    x: int
    y: int
    columns: int
    rows: int
    log2_scale: int = 0

    @property
    def rect(self) -> Rect:
        return Rect(self.x, self.y, self.columns << self.log2_scale, self.rows << self.log2_scale)


def covering(rect: Rect, anchor: tuple[int, int], log2_scale: int, lattice: int = 1) -> View:
    """The smallest view that covers `rect` and whose sides lie a multiple of `lattice` pixels from the anchor."""
    step = lattice << log2_scale
    x, y = rect.x - (rect.x - anchor[0]) % step, rect.y - (rect.y - anchor[1]) % step
    return View(x, y, -((x - rect.right) // step) * lattice, -((y - rect.bottom) // step) * lattice, log2_scale)


def log2_scale_to_fit(rect: Rect, columns: int, rows: int) -> int:
    """The finest scale at which `rect` takes no more pixels than that."""
    return max((rect.width - 1) // columns, (rect.height - 1) // rows).bit_length()


def bounds_of(cells: Cells) -> Rect | None:
    if not len(cells):
        return None
    xs, ys = cells.T
    x, y = int(xs.min()), int(ys.min())
    return Rect(x, y, int(xs.max()) - x + 1, int(ys.max()) - y + 1)


def cells_of(pixels: NDArray[np.generic]) -> Cells:
    """The places of an image's nonzero pixels, in reading order."""
    return np.ascontiguousarray(np.argwhere(pixels)[:, ::-1], dtype=np.int64)
