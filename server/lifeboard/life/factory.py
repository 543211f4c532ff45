"""Making an empty engine. Each is imported only when first needed, because importing one may mean compiling it."""

from typing import TYPE_CHECKING

from lifeboard.life.engine import Engine
from lifeboard.life.geometry import Edges, Size
from lifeboard.life.quota import Quota

if TYPE_CHECKING:
    from lifeboard.life.plane.engine import Plane


def new_engine(edges: Edges, size: Size | None, quota: Quota) -> Engine:
    if edges == "infinite" or size is None:
        return new_plane(quota)
    from lifeboard.life.grid.engine import Grid

    return Grid(size, edges, quota)


def new_plane(quota: Quota) -> "Plane":
    from lifeboard.life.plane.engine import Plane

    return Plane(quota)
