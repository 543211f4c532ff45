"""Making an empty engine. Each is imported only when first needed, because Numba is slow to import."""

from typing import TYPE_CHECKING

from lifeboard.life.edges import PLAIN_EDGES, Edges, fitted
from lifeboard.life.engine import Engine
from lifeboard.life.geometry import Size
from lifeboard.life.limits import check_size
from lifeboard.life.quota import Quota
from lifeboard.life.rules.rule import Rule
from lifeboard.life.rules.two_state import LIFE

if TYPE_CHECKING:
    from lifeboard.life.plane.engine import Plane


def needs_tiles(rule: Rule, edges: Edges) -> bool:
    return not rule.is_two_state or edges not in PLAIN_EDGES


def new_engine(edges: Edges, size: Size | None, quota: Quota, rule: Rule = LIFE) -> Engine:
    """The fastest engine that can run the rule with those edges."""
    rule.check_edges(edges if size else "infinite")
    if edges == "infinite" or size is None:
        return _new_tiles(quota, None, "infinite") if needs_tiles(rule, "infinite") else new_plane(quota)
    check_size(*size)
    if needs_tiles(rule, edges := fitted(edges, size)):
        return _new_tiles(quota, size, edges)
    from lifeboard.life.grid.engine import Grid

    return Grid(size, edges, quota)


def new_plane(quota: Quota) -> "Plane":
    from lifeboard.life.plane.engine import Plane

    return Plane(quota)


def _new_tiles(quota: Quota, size: Size | None, edges: Edges) -> Engine:
    from lifeboard.life.tiles.engine import Tiles
    from lifeboard.life.tiles.hybrid import HybridPlane

    tiles = Tiles(size, edges, quota)
    return tiles if size else HybridPlane(tiles)
