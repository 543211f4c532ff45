"""`game_of_life` for a NumPy array of integers: the same two passes, compiled, and with no branch on a cell's state."""

import sys

import numpy as np
from numba import types
from numpy.typing import NDArray

from lifeboard.life.kernels.jit import kernel


def advance_array(cells: NDArray[np.integer]) -> None:
    """The cells must all be 0 or 1. Only the lowest byte of each is used, so one kernel serves every type."""
    _advance(cells[..., None].view(np.uint8)[..., 0 if sys.byteorder == "little" else -1])


@kernel(types.void(types.uint8[:, :]))
def _advance(cells: NDArray[np.uint8]) -> None:
    """A cell's old state stays in its lowest bit, and its new one waits in the next."""
    height, width = cells.shape
    for y in range(height + 1):
        if y < height:
            above, row, below = cells[max(y - 1, 0)], cells[y], cells[min(y + 1, height - 1)]
            has_above, has_below = int(y > 0), int(y + 1 < height)
            left, middle = 0, (above[0] & has_above) + (row[0] & 1) + (below[0] & has_below)
            for x in range(width):
                right = (above[x + 1] & has_above) + row[x + 1] + (below[x + 1] & has_below) if x + 1 < width else 0
                alive = row[x]
                row[x] = alive | ((left + middle + right - alive | alive) == 3) << 1
                left, middle = middle, right
        if y > 0:  # No other row needs this one's old states, and it is still in the processor's cache.
            for x in range(width):
                cells[y - 1, x] >>= 1
