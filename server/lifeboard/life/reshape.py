"""Carrying cells over to a board of another size, or with other edges."""

from typing import TYPE_CHECKING, cast

from lifeboard.life.engine import Engine
from lifeboard.life.factory import new_engine, new_plane
from lifeboard.life.geometry import Edges, Rect, Size, View

if TYPE_CHECKING:
    from lifeboard.life.plane.engine import Plane


def cropped(engine: Engine, rect: Rect, edges: Edges) -> Engine:
    """A bounded board of the cells in `rect`."""
    grid = new_engine(edges, (rect.width, rect.height), engine.quota)
    if (kept := rect & (engine.bounds or Rect(0, 0, 0, 0))).width:
        grid.paste(engine.render(View(*kept)), kept.x - rect.x, kept.y - rect.y)
    return grid


def on_plane(engine: Engine, x: int = 0, y: int = 0) -> "Plane":
    """A bounded board's cells on the plane, with its corner at (x, y). A plane is its own answer."""
    if engine.size is None:
        return cast("Plane", engine)
    plane = new_plane(engine.quota)
    if bounds := engine.bounds:
        plane.paste(engine.render(View(*bounds)), x + bounds.x, y + bounds.y)
    return plane


def reshaped(engine: Engine, edges: Edges, size: Size | None) -> Engine:
    """The cells on a new board."""
    if edges == "infinite" or size is None:
        return on_plane(engine)
    return cropped(engine, resized_rect(engine, size), edges)


def resized_rect(engine: Engine, size: Size) -> Rect:
    """Where a board of this size lies: on the old one's centre if that holds all the cells, and on theirs if not."""
    bounds = engine.bounds or Rect(0, 0, 1, 1)
    old_size = engine.size or size
    x, y = (_start(old_size[axis], size[axis], bounds[axis], bounds[2 + axis]) for axis in range(2))
    return Rect(x, y, *size)


def _start(old_length: int, length: int, life_start: int, life_length: int) -> int:
    """Where the new board starts along one axis."""
    centred = old_length // 2 - length // 2
    earliest, latest = life_start + life_length - length, life_start
    return centred if earliest <= centred <= latest else (earliest + latest) // 2
