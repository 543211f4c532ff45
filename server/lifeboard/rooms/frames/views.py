"""Which cells a page is sent, given what it says that it is looking at."""

from functools import lru_cache
from typing import NamedTuple

from lifeboard.life.engine import Engine
from lifeboard.life.geometry import Rect, Size, View, covering, log2_scale_to_fit

LATTICE = 32
FOLLOWING_PIXELS = 1024
GUEST_PIXELS = 2_500_000


class ViewRequest(NamedTuple):
    view: View | None = View(0, 0, 1, 1)
    """None while the page is hidden."""
    follow: bool = True
    """Whether to send all the live cells instead, if some are outside the view."""
    explain: bool = False
    """Whether frames should say what will become of each cell, and why."""


def view_for(request: ViewRequest, engine: Engine, is_guest: bool, coarser: int = 0) -> View:
    """`coarser` is how many times to halve its detail. A guest's is halved until it has few enough pixels."""
    board = engine.bounds, engine.size, engine.anchor
    view = _widened(request, coarser, *board)
    while (is_guest or engine.quota.guest) and view.columns * view.rows > GUEST_PIXELS:
        view = _widened(request, coarser := coarser + 1, *board)
    return view


@lru_cache(maxsize=1024)
def _widened(
    request: ViewRequest, coarser: int, bounds: Rect | None, size: Size | None, anchor: tuple[int, int]
) -> View:
    """Views are widened to a lattice, so that pages that look at much the same cells can share one frame."""
    asked = request.view or View(0, 0, 1, 1)
    rect, log2_scale = asked.rect, asked.log2_scale
    if request.follow and bounds and not rect.holds(bounds):
        # The server follows the cells, because a fast pattern outruns the page's requests.
        rect, log2_scale = bounds, max(log2_scale, log2_scale_to_fit(bounds, FOLLOWING_PIXELS, FOLLOWING_PIXELS))
    elif log2_scale:
        rect &= bounds or Rect(0, 0, 0, 0)  # Far views are large, and often mostly empty.
    log2_scale += coarser
    rim = 1 << log2_scale  # Room for the page to draw a glow around a lone glider.
    rect = Rect(rect.x - rim, rect.y - rim, rect.width + 2 * rim, rect.height + 2 * rim)
    rect = covering(rect, anchor, log2_scale, LATTICE).rect
    return covering(rect & Rect(0, 0, *size) if size else rect, anchor, log2_scale)
