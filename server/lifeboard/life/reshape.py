"""Carrying cells over to a board of another size, with other edges, or under another kind of rule."""

from typing import TYPE_CHECKING, cast

import numpy as np
from numpy.typing import NDArray

from lifeboard.life.edges import Edges
from lifeboard.life.engine import Engine
from lifeboard.life.factory import needs_tiles, new_engine, new_plane
from lifeboard.life.geometry import Rect, Size, View, bounds_of, cells_of, covering, log2_scale_to_fit
from lifeboard.life.quadtree import Quadtree, Squares
from lifeboard.life.quota import Quota
from lifeboard.life.rules.rule import Rule
from lifeboard.life.selection import cells_in, pieces_of, tight_bounds
from lifeboard.life.state_quadtree import StateQuadtree

if TYPE_CHECKING:
    from lifeboard.life.plane.engine import Plane
    from lifeboard.life.tiles.hybrid import HybridPlane

SEARCH_PIXELS = 512
MOST_COUNTED_CELLS = 20_000


def cropped(engine: Engine, rule: Rule, rect: Rect, edges: Edges) -> Engine:
    """A bounded board of the cells in `rect`."""
    grid = new_engine(edges, (rect.width, rect.height), engine.quota, rule)
    if (kept := rect & (engine.bounds or Rect(0, 0, 0, 0))).width:
        grid.paste(engine.states_in(View(*kept)), kept.x - rect.x, kept.y - rect.y)
    return grid


def on_plane(engine: Engine, rule: Rule, x: int = 0, y: int = 0) -> Engine:
    """A bounded board's cells on the plane, with its corner at (x, y). A plane is returned as it is."""
    if engine.size is None:
        return engine
    plane = new_engine("infinite", None, engine.quota, rule)
    if bounds := engine.bounds:
        plane.paste(engine.states_in(View(*bounds)), x + bounds.x, y + bounds.y)
    return plane


def quadtree_of(plane: Engine) -> Quadtree:
    """The cells of a plane whose rule has two states."""
    return cast("Plane", plane).quadtree()


def squares_of(plane: Engine) -> Squares | StateQuadtree:
    """The cells of a plane whose rule needs tiles."""
    return cast("HybridPlane", plane).squares()


def planted(cells: Quadtree | Squares | StateQuadtree, rule: Rule, quota: Quota) -> Engine:
    """A plane that can run the rule, with these cells."""
    rule.check_edges("infinite")
    if isinstance(cells, Quadtree):
        (plane := new_plane(quota)).plant(cells)
        return _copied(plane, rule) if needs_tiles(rule, "infinite") else plane
    from lifeboard.life.tiles.hybrid import HybridPlane

    tiles = HybridPlane.of(cells, rule, quota)
    return tiles if needs_tiles(rule, "infinite") else _copied(tiles, rule)


def refitted(engine: Engine, old: Rule, new: Rule) -> Engine:
    """The cells on an engine that can run the new rule, which may be the same engine.

    A cell in a state that the new rule lacks gets that rule's last state.
    """
    new.check_edges(engine.edges)
    if needs_tiles(old, engine.edges) == needs_tiles(new, engine.edges) and old.states <= new.states:
        return engine
    return _copied(engine, new)


def _copied(engine: Engine, new: Rule) -> Engine:
    other = new_engine(engine.edges, engine.size, engine.quota, new)
    if not engine.size:
        other.paint(engine.cells(), engine.states().clip(0, new.states - 1))
    elif bounds := engine.bounds:
        other.paste(engine.states_in(View(*bounds)).clip(0, new.states - 1), bounds.x, bounds.y)
    return other


def state_counts(engine: Engine) -> list[int]:
    """How many live cells there are in each of the 256 states. The engine's rule must have more than two."""
    if engine.size and engine.bounds:
        states = engine.states_in(View(*engine.bounds)).ravel()
    elif engine.population <= MOST_COUNTED_CELLS:
        states = engine.states()
    elif isinstance(squares := squares_of(engine), StateQuadtree):
        return [0, *squares.state_counts(engine.population)[1:]]
    else:
        states = squares.contents[squares.contents > 0]
    parts = np.array_split(states, len(states) // 2**20 + 1)  # Counting makes a copy that is eight times as large.
    return [0, *np.sum([np.bincount(part, minlength=256) for part in parts], axis=0)[1:].tolist()]


def reshaped(engine: Engine, rule: Rule, edges: Edges, size: Size | None) -> tuple[Engine, tuple[int, int]]:
    """The cells on a new board, and the cell of the old one that is now at (0, 0)."""
    engine, (x, y) = _off_the_seam(engine, rule, edges, size)
    if edges == "infinite" or size is None:
        return on_plane(engine, rule), (x, y)
    rect = _resized_rect(engine, size)
    return cropped(engine, rule, rect, edges), (x + rect.x, y + rect.y)


def _off_the_seam(engine: Engine, rule: Rule, edges: Edges, size: Size | None) -> tuple[Engine, tuple[int, int]]:
    """Slide a torus's cells to its middle if they lie across a seam that the new edges or size would cut.

    Also returns how far they moved.
    """
    if not (engine.edges == "wrap" and engine.size and (bounds := engine.bounds) and (tight := tight_bounds(engine))):
        return engine, (0, 0)

    def slide(axis: int, side: int) -> int:
        is_opened = edges != "wrap" or not size or size[axis] != side
        is_across = side - bounds[2 + axis] < 2 * rule.reach  # Cells that are further apart share no neighbour.
        can_close_up = tight[2 + axis] < bounds[2 + axis]
        return tight[axis] - (side - tight[2 + axis]) // 2 if is_opened and is_across and can_close_up else 0

    x, y = slide(0, engine.size[0]), slide(1, engine.size[1])
    if not (x or y):
        return engine, (0, 0)
    slid = new_engine("wrap", engine.size, engine.quota, rule)
    for piece, (dx, dy) in pieces_of(engine, Rect(x, y, *engine.size)):
        slid.paste(engine.states_in(View(*piece)), piece.x + dx - x, piece.y + dy - y)
    return slid, (x, y)


def _resized_rect(engine: Engine, size: Size) -> Rect:
    """Where the new board lies on the old one: centred on it if that keeps the most cells, or else on those cells."""
    kept = _fullest_part(engine, engine.bounds, size) if engine.bounds else Rect(0, 0, 1, 1)
    old_size = engine.size or size
    x, y = (_start(old_size[axis], size[axis], kept[axis], kept[2 + axis]) for axis in range(2))
    return Rect(x, y, *size)


def _fullest_part(engine: Engine, area: Rect, size: Size) -> Rect:
    """The bounds of the most cells of `area` that fit in `size`. A vast area is searched coarsely, then more finely."""
    if area.width <= size[0] and area.height <= size[1]:
        return area
    view = covering(area, engine.anchor, scale := log2_scale_to_fit(area, SEARCH_PIXELS, SEARCH_PIXELS))
    weights = _weights(engine, view)
    columns, rows = (min(max(1, side >> scale), most) for side, most in zip(size, view[2:4], strict=True))
    sums = np.pad(weights.cumsum(0).cumsum(1), ((1, 0), (1, 0)))
    windows = sums[rows:, columns:] - sums[:-rows, columns:] - sums[rows:, :-columns] + sums[:-rows, :-columns]
    top, left = divmod(int(windows.argmax()), windows.shape[1])
    x, y, width, height = bounds_of(cells_of(weights[top : top + rows, left : left + columns])) or (0, 0, 1, 1)
    found = Rect(view.x + (left + x << scale), view.y + (top + y << scale), width << scale, height << scale)
    is_finer = log2_scale_to_fit(found, SEARCH_PIXELS, SEARCH_PIXELS) < scale
    return _fullest_part(engine, found, size) if is_finer else found


def _weights(engine: Engine, view: View) -> NDArray[np.int64]:
    """A weight for the live cells under each pixel.

    A small population is counted exactly, since shades are too coarse to compare small objects.
    """
    if engine.population > MOST_COUNTED_CELLS:
        return engine.render(view).astype(np.int64) ** 4  # A shade is the fourth root of the share that is alive.
    counts = np.zeros((view.rows, view.columns), np.int64)
    for x, y in cells_in(engine, view.rect).tolist():
        counts[y - view.y >> view.log2_scale, x - view.x >> view.log2_scale] += 1
    return counts


def _start(old_length: int, length: int, life_start: int, life_length: int) -> int:
    """Where the new board starts along one axis."""
    centred = old_length // 2 - length // 2
    earliest, latest = life_start + life_length - length, life_start
    return centred if earliest <= centred <= latest else (earliest + latest) // 2
