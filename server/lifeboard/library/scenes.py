"""The built-in patterns. A scene is data: a pattern with the board, view and speed that show it best.

Each file in `patterns/` is a category, with a `title` and a list of `[[scene]]` tables. Their names sort them.
"""

from dataclasses import replace
from functools import cache
from pathlib import Path

import msgspec

from lifeboard.formats.pattern import About, Pattern, take_rows
from lifeboard.formats.states.letters import rows_in
from lifeboard.languages import ENGLISH, Language
from lifeboard.life.edges import Edges
from lifeboard.life.geometry import Rect
from lifeboard.life.rules.parsing import parse_rule
from lifeboard.message import from_data


class Scene(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    id: str
    name: str
    text: str
    """A description that says what to watch for."""
    cells: str
    """Rows of letters for the states. On the plane its corner is (0, 0); on a bounded board it is centred."""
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

    def pattern(self, language: Language = ENGLISH) -> Pattern:
        rule = parse_rule(self.rule)
        rows, rect = rows_in(self.cells, rule.states), None
        if self.size:
            width, height = self.size
            rect = Rect((max(map(len, rows)) - width) // 2, (len(rows) - height) // 2, width, height)
        name, text = (language.words(from_data("library", one)) for one in (self.name, self.text))
        pattern = Pattern("rle", rule=rule, edges=self.edges, rect=rect, about=About(name, self.credit, [text]))
        take_rows(pattern, rows)
        return pattern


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


def opening_pattern(language: Language = ENGLISH) -> Pattern:
    """What a new room holds until a page fits it to its screen: a gun, whose gliders die quietly at the edge."""
    return replace(scenes()["gosper-glider-gun"].pattern(language), edges="dead", rect=Rect(-14, -7, 96, 54))
