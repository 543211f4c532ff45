"""A kernel that writes cells as lines of `x y`. Python would take minutes over the largest boards."""

import numpy as np
from numpy.typing import NDArray

from lifeboard.life.geometry import Cells
from lifeboard.life.kernels.jit import kernel

LONGEST_LINE = 42
ZERO, MINUS, SPACE, NEWLINE = b"0- \n"


@kernel("i8(i8[:, ::1], u1[::1])")
def spell(cells: Cells, text: NDArray[np.uint8]) -> int:
    """The lines are written backwards from the end of `text`. Returns where they start."""
    at = len(text)
    for index in range(len(cells) - 1, -1, -1):
        for axis in range(1, -1, -1):
            text[at - 1], at, left = NEWLINE if axis else SPACE, at - 1, abs(cells[index, axis])
            while True:
                text[at - 1], at, left = ZERO + left % 10, at - 1, left // 10
                if not left:
                    break
            if cells[index, axis] < 0:
                text[at - 1], at = MINUS, at - 1
    return at
