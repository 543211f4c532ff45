"""What the claims about scenes have in common: what a viewer sees, and how a finding is worded."""

from itertools import compress

from lifeboard.life.geometry import Rect
from tests.library.measure import bounds, later, opened, start
from tests.support.oracle import live

PATIENCE_SECONDS = 30


def view_of(scene):
    """The least that the page shows."""
    if scene.view or scene.size:
        return scene.view or Rect(0, 0, *scene.size)
    x, y, width, height = bounds(start(scene))
    return Rect(x - 2, y - 2, width + 4, height + 4) | Rect(x + width // 2 - 18, y + height // 2 - 10, 36, 20)


def watch(scene, generations, cells=()):
    """Whoever opens the scene sees these cells, and need not wait long for this generation."""
    assert generations <= PATIENCE_SECONDS * scene.speed
    assert scene.keep_in_view or not cells or view_of(scene).holds(bounds(cells))


def counted(count, noun):
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def heading(dx, dy):
    ways = {"up": dy < 0, "down": dy > 0, "left": dx < 0, "right": dx > 0}
    return " and ".join(compress(ways, ways.values()))


def size(scene):
    return counted(len(start(scene)), "cell")


def population_at(generation):
    def claim(scene):
        cells = live(later(opened(scene), generation))
        watch(scene, generation, cells)
        return f"{len(cells)} cells at generation {generation}"

    return claim
