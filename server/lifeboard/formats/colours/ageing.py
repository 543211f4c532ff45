"""Gives each pixel of a picture its place in a palette, by comparing one frame with the last, as the page does.

The places are: dead, the shades, the two grid lines, the trails, the ages, and the bands of a fresh drawing.
"""

import numpy as np

from lifeboard.formats.colours.themes import AGES, DRAWN_BANDS, TRAIL_LENGTH, Colours, Palette
from lifeboard.life.geometry import FULL, Pixels, View

LINE_INDEX = FULL + 1
HEAVY_LINE_INDEX = LINE_INDEX + 1
DIED = HEAVY_LINE_INDEX + 1
BORN = DIED + TRAIL_LENGTH
DRAWN = BORN + AGES

_PLACES = np.arange(DRAWN + DRAWN_BANDS)
_NEXT_IF_DEAD = np.select([_PLACES >= BORN, (_PLACES >= DIED) & (_PLACES < BORN - 1)], [DIED, _PLACES + 1], 0)
_NEXT_IF_ALIVE = np.select([_PLACES >= DRAWN, _PLACES >= BORN], [BORN + 1, np.minimum(_PLACES + 1, DRAWN - 1)], BORN)


def colours_of(palette: Palette) -> Colours:
    """The colour of each place."""
    paper, _, grid, heavy_grid, shades, trails, ages, drawn = palette
    return (paper, *shades, grid, heavy_grid, *trails, *ages, *drawn)


def aged(pixels: Pixels, view: View, last: Pixels | None, bands_per_cell: int = 1) -> Pixels:
    """`last` is what this returned for the frame before, if there was one. A zoomed-out view keeps its shades."""
    if view.log2_scale:
        return pixels
    if last is not None:
        return np.where(pixels, _NEXT_IF_ALIVE[last], _NEXT_IF_DEAD[last]).astype(np.uint8)
    diagonals = np.add.outer(np.arange(view.rows), np.arange(view.columns)) + (view.x + view.y) % DRAWN_BANDS
    return np.where(pixels, DRAWN + diagonals * bands_per_cell % DRAWN_BANDS, 0).astype(np.uint8)


def edited(pixels: Pixels, last: Pixels) -> Pixels:
    """The places after an edit, which ages nothing. `last` is from just before it, in the same generation."""
    was_alive = last >= BORN
    return np.where(pixels, np.where(was_alive, last, DRAWN), np.where(was_alive, 0, last)).astype(np.uint8)
