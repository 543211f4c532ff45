"""Questions about a tree, answered in Python's own integers where the kernels' would overflow."""

from collections.abc import Iterator

import numpy as np

from lifeboard.life.geometry import Pixels, Rect, View
from lifeboard.life.plane import scan
from lifeboard.life.plane.nodes import LEAF_SIDE
from lifeboard.life.plane.pool import Pool, Root
from lifeboard.life.quadtree import ANCHOR

HIGHEST_ROOT = 64
DRAWN_LOG2_PIXELS = 16


def population(pool: Pool, root: Root) -> int:
    return _population(pool, root.node, root.level, {})


# This is not a closure, because a recursive closure is a reference cycle and would delay freeing the pool.
def _population(pool: Pool, node: int, level: int, known: dict[int, int]) -> int:
    if node not in known:
        rows = pool.store[0]
        near = scan.count(rows, rows.view(np.float64), np.empty(level, np.int64), node, level, pool.levels_short)
        is_exact = near < 2**53
        known[node] = (
            int(near) if is_exact else sum(_population(pool, part, level - 1, known) for part in pool.quarters(node))
        )
    return known[node]


def bounds(pool: Pool, root: Root) -> Rect | None:
    """The root's true level must be at most HIGHEST_ROOT."""
    if not root.node:
        return None
    queue, spans, short = np.empty(pool.used, np.uint32), [], pool.levels_short
    for axis in range(2):
        corner = ANCHOR[axis] - (1 << root.level - short - 1)
        offset, lines = scan.outermost(pool.store[0], queue, root.node, root.level, short, axis, 0)
        start = corner + offset + (lines & -lines).bit_length() - 1
        offset, lines = scan.outermost(pool.store[0], queue, root.node, root.level, short, axis, 1)
        spans.append((start, corner + offset + lines.bit_length() - start))
    (x, width), (y, height) = spans
    return Rect(x, y, width, height)


def render(pool: Pool, root: Root, view: View, shows_states: bool = False) -> Pixels:
    """The shade of each pixel or, from leaves that hold states, the state of a live cell under it."""
    rows, short = pool.store[0], pool.levels_short
    populations = rows.view(np.float64)
    scan.count(rows, populations, np.empty(root.level, np.int64), root.node, root.level, short)

    pixels = np.zeros((view.rows, view.columns), np.uint8)
    stack, drawn = np.empty((4 * DRAWN_LOG2_PIXELS, 4), np.int64), np.zeros((4093, 3), np.int64)
    shades, half = np.empty(LEAF_SIDE**2 + 1, np.uint8), 1 << root.level - short - 1
    for stack[0] in _parts_in_view(pool, view, root.node, root.level - short, ANCHOR[0] - half, ANCHOR[1] - half):
        scan.draw(rows, populations, stack, drawn, view.log2_scale, short, shows_states, shades, pixels)
    return pixels


def _parts_in_view(
    pool: Pool, view: View, node: int, level: int, x: int, y: int
) -> Iterator[tuple[int, int, int, int]]:
    """The largest nodes in view that the kernel can place, as node, true level, column and row."""
    side, log2_scale = 1 << level - 1, view.log2_scale
    for which, part in enumerate(pool.quarters(node)):
        rect = Rect(x + side * (which & 1), y + side * (which >> 1), side, side)
        if part and (rect & view.rect).width:
            if level - 1 > log2_scale + DRAWN_LOG2_PIXELS:
                yield from _parts_in_view(pool, view, part, level - 1, rect.x, rect.y)
            else:
                yield part, level - 1, (rect.x - view.x) >> log2_scale, (rect.y - view.y) >> log2_scale
