"""The built-in patterns. A scene is data: a pattern with the board, view and speed that show it best.

Each file in `patterns/` is a category, with a `title` and a list of `[[scene]]` tables. Their names sort them.
"""

from dataclasses import replace
from functools import cache
from pathlib import Path

import msgspec

from lifeboard.formats.parsing.drawing import Drawing
from lifeboard.formats.pattern import About, Pattern
from lifeboard.life.geometry import Edges, Rect
from lifeboard.life.quota import Quota
from lifeboard.life.rule_parsing import parse_rule


class Scene(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    id: str
    name: str
    text: str
    """A description that says what to watch for."""
    cells: str
    """A picture in `.` and `O`. On the plane its corner is (0, 0); on a bounded board it is centred."""
    aliases: tuple[str, ...] = ()
    """Other names that a search finds it by."""
    period: int | None = None
    """The generations after which it repeats, or after which a gun or a puffer does the same again."""
    velocity: str = ""
    """How fast it travels, in lowest terms, where c is one cell a generation: "c/2", "2c/7"."""
    discoverer: str = ""
    year: int | None = None
    rule: str = "B3/S23"
    edges: Edges = "infinite"
    size: tuple[int, int] | None = None
    view: Rect | None = None
    """What to look at first, if not the whole bounded board or the cells with a margin."""
    keep_in_view: bool = False
    speed: float = 10

    @property
    def credit(self) -> str:
        return ", ".join(str(part) for part in (self.discoverer, self.year) if part)

    def pattern(self) -> Pattern:
        rows, drawing = self.cells.split(), Drawing("O")
        for y, row in enumerate(rows):
            drawing.add(row, 0, y)
        rect = None
        if self.size:
            width, height = self.size
            rect = Rect((max(map(len, rows)) - width) // 2, (len(rows) - height) // 2, width, height)
        about = About(self.name, self.credit, [self.text])
        return Pattern("rle", drawing.cells(Quota()), parse_rule(self.rule), self.edges, rect, about=about)


class Category(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    scenes: list[Scene] = msgspec.field(name="scene")


@cache
def categories() -> list[Category]:
    files = sorted((Path(__file__).parent / "patterns").glob("*.toml"))
    return [msgspec.toml.decode(file.read_bytes(), type=Category) for file in files]


@cache
def scenes() -> dict[str, Scene]:
    return {scene.id: scene for category in categories() for scene in category.scenes}


def opening_pattern() -> Pattern:
    """What a new room holds until a page fits it to its screen: a gun, whose gliders die quietly at the edge."""
    return replace(scenes()["gosper-glider-gun"].pattern(), edges="dead", rect=Rect(-14, -7, 96, 54))
