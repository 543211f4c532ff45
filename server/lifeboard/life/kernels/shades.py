"""How dark a pixel is drawn when many cells lie under it."""

import math

from lifeboard.life.geometry import FULL
from lifeboard.life.kernels.jit import piece


@piece
def shade(population: float, share_of_one_cell: float) -> int:
    """At least 1 if anything lives there. Most patterns are sparse, so the scale spends its steps on that."""
    return math.ceil(FULL * math.sqrt(math.sqrt(population * share_of_one_cell)))
