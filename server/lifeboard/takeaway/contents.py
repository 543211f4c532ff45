"""What a web page that has been exported holds. Its script, in static/takeaway, is written into the same file."""

from typing import Literal

from msgspec import Struct

from lifeboard.learn.lessons.kinds import AnyStepView
from lifeboard.message import Words
from lifeboard.rooms.protocol.fields import Annotation
from lifeboard.rooms.protocol.messages import Decimals, NamedState


class RuleData(Struct):
    """Any rule, as a decision tree. life/rules/tree.py explains `cells` and `branches`."""

    name: Words
    """Empty for Life."""
    states: int
    cells: list[tuple[int, int]]
    branches: list[int]
    named_states: list[NamedState]
    is_hexagonal: bool
    pen: int
    fates: list[tuple[int, bool, str]]
    """In a lesson under a rule of two states: each count of neighbours, whether the cell lives, and why."""
    fate_of_block: list[int]
    """For each of the 512 blocks of 3 × 3 cells, the index of its fate."""


class BoardData(Struct):
    name: str
    author: str
    notes: str
    annotations: list[Annotation]
    rule: int
    """An index into the page's rules."""
    edges: str
    size: tuple[int, int] | None
    ring: list[int]
    """For each cell just outside joined edges: its x and y, and those of the cell that it is joined to."""
    origin: Decimals
    """The cell from which `tiles` are counted."""
    tiles: list[tuple[int, int, str]]
    """The column and row of each square of 16 × 16 cells that has a live one, and its states, counted from "0"."""
    generation: str
    view: Decimals | None = None
    keep_in_view: bool = False
    speed: float | None = 10
    plays: bool = False


class StepData(Struct):
    key: str
    """Tells this step from any other, and from itself once what students see of it has been edited."""
    view: AnyStepView
    solution: list[tuple[int, int]]
    """A drawing that meets the step's goal, in a practice copy."""


class Appearance(Struct):
    theme: str = ""
    scheme: Literal["light", "dark", "system"] = "system"
    calm: bool = False
    """Whether Reduce flashing starts on, even if the reader's system does not ask for that."""


class PageContents(Struct):
    kind: Literal["board", "lesson", "gallery"]
    title: str
    appearance: Appearance
    rules: list[RuleData]
    boards: list[BoardData]
    steps: list[StepData] = []
    """A lesson has one for each board."""
    lesson_id: str = ""
    is_practice: bool = False
    note: Words = ""
    """Shown under a gallery's title."""
    styles: str = ""
    """The page's CSS, which is here so that it is compressed too."""
