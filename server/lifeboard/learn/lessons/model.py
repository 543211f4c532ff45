"""The limits of a lesson, and the keys that every step has: its words, its board, and how that is shown.

With the structs in `kinds`, `goals` and `lesson`, these are the format that docs/reference/lessons.md describes.
Add keys with defaults, and change none.
"""

from collections.abc import Callable
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from lifeboard.formats.pattern import MAX_ANNOTATIONS, MAX_LABEL_CHARACTERS, MAX_TITLE_CHARACTERS
from lifeboard.life.edges import Edges
from lifeboard.life.rules.rule_file import MAX_TABLE_CHARACTERS
from lifeboard.message import Message, Words, say

FORMAT = 1
MAX_LESSON_BYTES = 2**20
MAX_STEPS = 100
MAX_TEXT_CHARACTERS = 2000
MAX_NOTES_CHARACTERS = 4000
MAX_PICTURE_CHARACTERS = 100_000
MAX_PROGRAM_CHARACTERS = 20_000
MAX_STEP_COORDINATE = 10**6
MAX_BOARD_SIDE = 1024
MAX_TRY_CELLS = 1000
MAX_JUDGED_GENERATIONS = 6000

Title = Annotated[str, Meta(max_length=MAX_TITLE_CHARACTERS)]
Picture = Annotated[str, Meta(max_length=MAX_PICTURE_CHARACTERS)]
Coordinate = Annotated[int, Meta(ge=-MAX_STEP_COORDINATE, le=MAX_STEP_COORDINATE)]
Length = Annotated[int, Meta(ge=1, le=MAX_STEP_COORDINATE)]
Side = Annotated[int, Meta(ge=1, le=MAX_BOARD_SIDE)]
CellCount = Annotated[int, Meta(ge=0, le=MAX_TRY_CELLS)]
Position = tuple[Coordinate, Coordinate]
Box = tuple[Coordinate, Coordinate, Length, Length]
"""x, y, width and height."""
Overlay = Literal["counts", "fates", "both"]
Reword = Callable[[str], str]


class FileTable(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A table of a lesson file."""


class Label(FileTable, frozen=True):
    at: Position
    text: Annotated[str, Meta(max_length=MAX_LABEL_CHARACTERS)]


class Arrow(FileTable, frozen=True):
    start: Position = field(name="from")
    end: Position = field(name="to")


class StepSetup(FileTable, frozen=True, kw_only=True):
    id: Title = ""
    """If it has one, a browser remembers by it that the step has been solved."""
    title: Title = ""
    text: Annotated[str, Meta(max_length=MAX_TEXT_CHARACTERS)] = ""

    rule: Title = "B3/S23"
    table: Annotated[str, Meta(max_length=MAX_TABLE_CHARACTERS)] = ""
    """The text of the rule's .rule file. Empty if the rule is built in, or its name says all of it."""
    edges: Edges = "infinite"
    size: tuple[Side, Side] | None = None
    view: Box | None = None
    keep_in_view: bool = False
    speed: Annotated[float, Meta(ge=0.5, le=1_000_000)] = 5
    plays: bool = False
    generations: Annotated[int, Meta(ge=0, le=100)] = 0
    """How many a clicker goes through before it leaves the step."""
    overlay: Overlay | None = None
    labels: Annotated[tuple[Label, ...], Meta(max_length=MAX_ANNOTATIONS)] = ()
    arrows: Annotated[tuple[Arrow, ...], Meta(max_length=MAX_ANNOTATIONS)] = ()
    corner: Position | None = None
    """Where the first character of `cells` is. By default (0, 0) on the plane; on a bounded board they are centred."""
    cells: Picture = ""
    """Rows of `.` and `O`, or under a rule of more states, of RLE's letters."""


def at_place(step: int | None, key: str, cause: Words) -> Message:
    """A fault in a lesson, after the number of its step and the key that has it, if those are known."""
    if step and key:
        return say("Step {step}, key {key}: {cause}", step=step, key=key, cause=cause)
    if step:
        return say("Step {step}: {cause}", step=step, cause=cause)
    return (
        say("The lesson, key {key}: {cause}", key=key, cause=cause) if key else say("The lesson: {cause}", cause=cause)
    )
