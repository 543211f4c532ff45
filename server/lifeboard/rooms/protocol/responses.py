"""The JSON that the routes answer with. docs/contributing/protocol.md lists the routes.

`CellResult`, `Trace` and the messages of marking are declared in `learn`, which makes them.
"""

from collections.abc import Sequence
from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from lifeboard.learn.mistakes import Mistake
from lifeboard.life.analysis.identify import Kind
from lifeboard.message import Words
from lifeboard.rooms.protocol.fields import Right
from lifeboard.rooms.protocol.messages import Decimals


class JoinLink(Struct):
    url: str
    network: str


class Joining(Struct):
    """How guests can reach a room."""

    links: list[JoinLink]
    reach: Literal["public", "network", "offline", "local"]
    may_listen: bool
    """Whether this host can put the server on the network."""
    may_stop: bool


class JoinedClass(Struct):
    code: str
    title: Words


class ThemeSummary(Struct):
    id: str
    name: Words
    note: Words


class RulePreset(Struct):
    """A rule that the page offers."""

    id: str
    """Its English name, by which its picture is asked for."""
    name: Words
    rule: str
    text: Words
    pen: int
    """The state that the pencil starts with."""
    hint: Words
    """How to begin, if a drawing for Life does nothing under it."""
    example: str
    """The id of a scene to offer with the hint."""


class Settings(Struct, rename="camel"):
    """What the page is given in its HTML, before it connects."""

    room: str
    rights: tuple[Right, ...]
    joining: Joining | None
    presets: list[RulePreset]
    tables: list[str]
    """The names of the server's own rule files."""
    classes: list[JoinedClass]
    """The rooms in which this browser is a guest, the last that it joined first."""
    themes: list[ThemeSummary]
    """The first is the default. Their colours are in the stylesheet."""
    test_board: str
    """A start that tests every part of a student's program."""
    max_side: int
    max_view_pixels: int


class Opened(Struct):
    kept: str | None
    """The title of the copy that was made of the board that was replaced."""
    is_automatic: bool = False
    """Whether that is listed among the automatic copies."""


class Clip(Struct):
    """A pattern to place by hand."""

    name: str
    rule: str
    warnings: Sequence[Words]
    cells: list[list[int]] | None
    """Each is x, y and, under a rule of many states, its state. None if there are too many for one stroke."""


class ExportFormat(Struct):
    id: str
    title: Words
    caveat: Words | None
    """What this format cannot keep of the board."""
    refusal: Words | None
    """Why it cannot hold the board at all."""
    golly_reads: bool


class ExportProgress(Struct):
    done: float = 0
    """From 0 to 1."""
    is_cancelled: bool = False


class PatternLink(Struct):
    path: str


class LibraryEntry(Struct):
    id: str
    name: Words
    text: Words
    credit: str
    category: Words


class LibraryPage(Struct):
    categories: Sequence[Words]
    problems: Sequence[Words]
    total: int
    entries: list[LibraryEntry]


class SavedBoard(Struct):
    code: str
    title: Words
    changed_at: float
    deleted_at: float | None
    is_automatic: bool
    guests: int
    """How many guests have joined it, less those who were removed."""


class OwnBrowser(Struct):
    id: str
    name: str
    added_at: float
    is_this: bool


class OwnBrowsers(Struct):
    browsers: list[OwnBrowser]
    address: str
    """Where a new browser gets its code."""
    is_reachable: bool
    """Whether other computers can open that."""


class Duplicate(Struct):
    code: str


class WallTile(Struct):
    picture: str | None
    generation: str | UnsetType = UNSET
    """Like the population, it is left out for a board that is not in memory."""
    population: str | UnsetType = UNSET


class WallChanges(Struct):
    now: float
    """What to send as `since` next time."""
    tiles: dict[int, WallTile]
    """By guest's number."""


class Facts(Struct):
    """What there is to say about something that repeats."""

    kind: Kind
    period: int
    speed: Words | None
    heat: float
    size: Decimals
    apgcode: str | None
    cells: list[tuple[int, int]]
    """From the corner of its box. Empty if it is too large to picture."""
    rotor: list[tuple[int, int]]
    """The cells of an oscillator that change."""


class CensusObject(Struct):
    name: Words
    """Its apgcode, if it has no name here and repeats by itself."""
    count: int
    places: list[Decimals]
    facts: Facts | None


class Census(Struct):
    generation: str
    summary: Words
    objects: list[CensusObject]
    facts: Facts | None
    """Those of the whole board."""


class Settling(Struct):
    generation: str
    drawing: int
    """The edit that it follows from."""
    ending: Words


class Story(Struct):
    text: Words
    has_counted: bool
    """Whether the drawing counted towards the caller's records and album."""


class AlbumEntry(Struct):
    name: Words
    is_found: bool
    cells: list[tuple[int, int]]


class Album(Struct):
    records: list[tuple[int, int]]
    """Pairs of cells and generations."""
    entries: list[AlbumEntry]


class CheckReport(Struct):
    right: bool
    summary: Words
    rows: list[list[int]] | None
    """For each cell, 2 if it should be alive, plus 1 if it was given as alive."""
    differences: Sequence[Words]
    mistakes: list[Mistake]
    notes: Sequence[Words]


class OwnProgram(Struct):
    text: str | None
    """None if this browser has written none."""
