"""How dark a pixel is drawn when many cells lie under it."""

import math

from lifeboard.life.geometry import FULL
from lifeboard.life.kernels.jit import piece


@piece
def shade(population: float, share_of_one_cell: float) -> int:
    """The shade is at least 1 if any cell is alive. Most patterns are sparse, so most shades are for low densities."""
    return math.ceil(FULL * math.sqrt(math.sqrt(population * share_of_one_cell)))
