"""A lesson is a title and a list of steps. A step is a board, a text, and one thing to do.

These structs are the file format, which docs/lessons.md describes: add keys with defaults, and change none.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from lifeboard.formats.pattern import MAX_ANNOTATIONS, MAX_LABEL_CHARACTERS, MAX_TITLE_CHARACTERS
from lifeboard.life.edges import Edges
from lifeboard.life.rules.rule_file import MAX_CHARACTERS as MAX_TABLE_CHARACTERS

FORMAT = 1
MAX_FILE_BYTES = 2**20
MAX_STEPS = 100
MAX_TEXT_CHARACTERS = 2000
MAX_PICTURE_CHARACTERS = 100_000
MAX_PROGRAM_CHARACTERS = 20_000
MAX_CHOICES = 8
MAX_COORDINATE = 10**6
MAX_BOARD_SIDE = 1024
MAX_TRY_CELLS = 1000
MAX_JUDGED_GENERATIONS = 6000

Title = Annotated[str, Meta(max_length=MAX_TITLE_CHARACTERS)]
Picture = Annotated[str, Meta(max_length=MAX_PICTURE_CHARACTERS)]
Coordinate = Annotated[int, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Length = Annotated[int, Meta(ge=1, le=MAX_COORDINATE)]
Side = Annotated[int, Meta(ge=1, le=MAX_BOARD_SIDE)]
CellCount = Annotated[int, Meta(ge=0, le=MAX_TRY_CELLS)]
Position = tuple[Coordinate, Coordinate]
Box = tuple[Coordinate, Coordinate, Length, Length]
"""x, y, width and height."""
StepKind = Literal["show", "predict", "ask", "make", "code"]
Overlay = Literal["counts", "fates", "both"]
Repeating = Literal["still life", "oscillator", "spaceship"]


class Table(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A table of a lesson file."""


class Goal(Table, frozen=True):
    """What a try at a `make` step must do. It has to meet every key that is given."""

    is_: Repeating | None = field(default=None, name="is")
    becomes: Repeating | Literal["empty"] | None = None
    period: Annotated[int, Meta(ge=1, le=1000)] | None = None
    leaves: Annotated[dict[Title, Annotated[int, Meta(ge=1, le=1000)]], Meta(min_length=1, max_length=20)] | None = None
    """Exactly the objects that are left at the end, by the census's names."""
    lasts_at_least: Annotated[int, Meta(ge=1, le=MAX_JUDGED_GENERATIONS - 1000)] | None = None
    """The generations before it dies out or starts to repeat."""
    cells_at_least: CellCount | None = None
    cells_at_most: CellCount | None = None
    keep_given: bool = False
    add_at_most: CellCount | None = None
    draw_in: Box | None = None
    """Cells outside this must be as they were given."""
    nothing_flies_off: bool = False


class Label(Table, frozen=True):
    at: Position
    text: Annotated[str, Meta(max_length=MAX_LABEL_CHARACTERS)]


class Arrow(Table, frozen=True):
    start: Position = field(name="from")
    end: Position = field(name="to")


class Step(Table, frozen=True, kw_only=True):
    kind: StepKind
    id: Title = ""
    """If it has one, a browser remembers by it that the step has been solved."""
    title: Title = ""
    text: Annotated[str, Meta(max_length=MAX_TEXT_CHARACTERS)] = ""

    choices: Annotated[tuple[Title, ...], Meta(max_length=MAX_CHOICES)] = ()
    answer: Title | Annotated[tuple[Title, ...], Meta(max_length=20)] = ()
    """The right answer to an `ask` step, or several of which any is right. With none, answers are not marked."""
    goal: Goal | None = None
    frame: Box | None = None
    """The cells to predict. By default, all that are alive or could be born."""
    starter: Annotated[str, Meta(max_length=MAX_PROGRAM_CHARACTERS)] = ""
    """The program that a `code` step begins with. By default, an outline."""

    rule: Title = "B3/S23"
    table: Annotated[str, Meta(max_length=MAX_TABLE_CHARACTERS)] = ""
    """The text of the rule's .rule file, unless the rule is built in or can be spelt."""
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
    solution_corner: Position | None = None
    """By default, the corner of `cells`."""
    solution: Picture = ""
    """One board that meets the goal, for the answer key."""

    @property
    def is_judged_at_once(self) -> bool:
        """Whether each try is told its verdict, with no reveal to wait for."""
        return self.kind in ("make", "code")

    @property
    def right_answers(self) -> tuple[str, ...]:
        return tuple(filter(str.strip, (self.answer,) if isinstance(self.answer, str) else self.answer))


class Lesson(Table, frozen=True, kw_only=True):
    format: int
    title: Title
    notes: Annotated[str, Meta(max_length=MAX_TEXT_CHARACTERS)] = ""
    """For the teacher. Students are never shown it."""
    steps: Annotated[tuple[Step, ...], Meta(max_length=MAX_STEPS)] = field(default=(), name="step")
