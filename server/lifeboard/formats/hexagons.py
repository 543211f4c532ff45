"""Where cells lie in a picture of hexagons. Each row is half a cell to the left of the one above, as on the page.

Lengths are in cells' widths, from the picture's top left corner.
"""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lifeboard.life.geometry import Cells

ROW = 3**0.5 / 2
"""The distance between rows. A hexagon is 4/3 of that tall."""
OUTSIDE, ON_A_LINE = -1, -2


def extent(columns: int, rows: int) -> tuple[float, float]:
    return columns + (rows - 1) / 2, (rows + 1 / 3) * ROW


def middle(x: Any, y: Any, rows: int) -> tuple[Any, Any]:
    """Of one cell, or of arrays of them."""
    return x + (rows - y) / 2, (y + 2 / 3) * ROW


@lru_cache(maxsize=2)
def cells_by_pixel(columns: int, rows: int, pitch: float, has_lines: bool) -> NDArray[np.int32]:
    """For each pixel, the index in reading order of the cell whose middle is nearest; or OUTSIDE, or ON_A_LINE."""
    across, down = (np.arange(-1, length * pitch + 1, dtype=np.float32) / pitch for length in extent(columns, rows))
    upper = np.floor(down[:, None] / ROW - 2 / 3)
    found, least = np.zeros((len(down), len(across)), np.int32), np.full((1, 1), np.inf, np.float32)
    for y in upper, upper + 1:
        x = np.round(across - (rows - y) / 2)
        middle_x, middle_y = middle(x, y, rows)
        distance = (across - middle_x) ** 2 + (down[:, None] - middle_y) ** 2
        cells = np.where((x >= 0) & (x < columns) & (y >= 0) & (y < rows), y * columns + x.astype(np.float64), OUTSIDE)
        found, least = np.where(distance < least, cells.astype(np.int32), found), distance
    here = found[1:, 1:]
    return np.where(has_lines & ((here != found[:-1, 1:]) | (here != found[1:, :-1])), ON_A_LINE, here)


def outline(cells: Cells, rows: int) -> str:
    """An SVG path with a hexagon for each cell."""
    side, slope = f"{2 * ROW / 3:.3f}", f"{ROW / 3:.3f}"
    shape = f"l.5 -{slope} .5 {slope}v{side}l-.5 {slope} -.5 -{slope}z"
    middles = np.column_stack(middle(cells[:, 0], cells[:, 1], rows)).tolist()
    return "".join(f"M{x - 0.5:g} {y - ROW / 3:.3f}{shape}" for x, y in middles)
