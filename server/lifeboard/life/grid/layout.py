"""How a bounded board's cells lie in memory.

The board is one flat array of words, `stride` to a row. A ring of spare cells surrounds it:
TOP rows above and below, a word to the left, and at least DEPTH bits to the right. So cell
(x, y) is bit x % 64 of words[(TOP + y) * stride + 1 + x // 64], a word's neighbours lie at
fixed distances, and the inner loop knows nothing of rows or edges.
"""

import numpy as np
from numpy.typing import NDArray

from lifeboard.life.kernels.jit import Word, piece, uint64

Words = NDArray[np.uint64]

LANES = 8
DEPTH = 16
TOP = DEPTH + 2 * LANES  # The inner loop rounds its range outwards, and reads a row beyond.
BAND_WORDS = 1024


@piece
def low_bits(count: int) -> Word:
    return (uint64(1) << uint64(count)) - uint64(1)
