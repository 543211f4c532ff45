"""What the server sends over the socket: a frame's header, and the other events."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from msgspec import UNSET, Struct, UnsetType

from lifeboard.life.edges import Edges
from lifeboard.life.rules.rule import RuleParts
from lifeboard.message import Words
from lifeboard.rooms.protocol.fields import Annotation, Right, Selection, Standing

Decimals = list[str]
"""A rectangle is its x, y, width and height."""


def decimals(numbers: Iterable[int]) -> Decimals:
    return [str(number) for number in numbers]


class Status(Struct):
    """The state of a board, which every frame carries."""

    game: str
    """Changes only if the server lost the board before saving it."""
    revision: int
    placement: int
    """Changes when the cells are new or have moved, so that the page must fit its view to them."""
    drawing: int
    """The id of the latest edit, from which this generation follows."""
    generation: str
    population: str
    bounds: Decimals | None
    rule: str
    scores: Decimals
    """Under a rule in which the states are teams, each one's live cells."""
    edges: Edges
    size: tuple[int, int] | None
    fills_screen: bool
    """Whether the board was made to the size of a screen."""
    fits_screens: bool
    """Whether `fitscreen` would make it again at another size."""
    is_drawn: bool
    """Whether anyone has drawn on it since it was opened, cleared or filled."""
    is_greeting: bool
    """Whether it holds just the pattern that a new board shows, or what that has become."""
    playing: bool
    speed: float | None
    stride: str
    """The generations that one step of play covers."""
    seek: Decimals | None
    """The first, current and last generation of a `goto` in progress."""
    timeline: Decimals
    """The start, the earliest generation that can be gone to, and the furthest reached."""
    lifted: Decimals | None
    """Where the last `move` or `advance`, or the `undo` or `redo` of one, left its selection, until the next change."""
    can_undo: bool
    can_redo: bool
    authors: list[int]
    """The guests who have strokes to take back."""
    ending: Words | None
    """How the board settled or died out, once it has."""
    unsaved: Words | None
    """Why the board is not being saved."""
    notice: Words | None
    """A sentence to show, such as why the board stopped by itself."""


class NamedState(Struct):
    name: Words
    on_light: str
    """Its colour on light paper."""
    on_dark: str
    turned: dict[str, int]
    """The state that it becomes under each turn or flip."""


class About(Struct):
    """What is said about a board. It may be long, so a frame carries it only when it has changed."""

    title: str
    """The name, if a user gave it."""
    name: Words
    author: str
    comments: list[str]
    annotations: list[Annotation]
    warnings: Sequence[Words]
    caption: bool
    """Whether the page should show the author, comments and warnings without being asked."""
    view: Decimals | None
    keep_in_view: bool
    rule: RuleParts
    is_hexagonal: bool
    states: list[NamedState]
    """From state 1 on. It is empty under a rule of two states."""
    no_counts: Words | None
    """Why the rule has no counts of neighbours or fates to show."""
    tables: list[str]
    """The names of the rule files that this board has been given."""


class Cut(Struct):
    """What a `reshape` would do."""

    count: str
    """The live cells that would be cut off."""
    kept: Decimals


class FrameView(Struct):
    """The cells that a frame's pixels cover."""

    x: str
    y: str
    columns: int
    rows: int
    log2_scale: int
    bits: int
    """The bits in a pixel: 1 for a cell that is alive or dead, 4 for a shade, and 8 for a state."""


class FrameHeader(Struct):
    status: Status
    view: FrameView
    about: About | UnsetType = UNSET
    fates: list[tuple[int, bool, str]] | UnsetType = UNSET
    """What can become of a cell: its count of live neighbours, whether it will live, and why."""


class Event(Struct):
    """A Socket.IO event other than a frame."""

    event: ClassVar[str]


class Reply(Event, omit_defaults=True):
    """The answer to a command that had an id, or to any bad message."""

    event = "reply"
    id: int | None
    revision: int | UnsetType = UNSET
    """Frames from this revision on show the command's effect."""
    error: Words | UnsetType = UNSET
    would_lose: bool = False
    """The command would lose something, and is done if it is sent again with `cut`, `merge` or `anyway`."""
    rejoin: bool = False
    """The room was closed or hit a fault, and the page should connect again."""
    is_browser_removed: bool = False
    """Whether this browser has been taken off its person's list, so that the page should leave the room."""
    barred: bool = False
    """Connecting again would be refused."""
    deleted: bool = False
    """The room was closed because its owner deleted it."""
    warning: Words | UnsetType = UNSET
    """Something to show that went wrong after a command had been answered."""


class SeatView(Event):
    """Which board a page sees, and what it may do there."""

    event = "seat"
    subscription: str
    """Changes when the page is moved to another board. Commands that are unanswered then will stay so."""
    rights: tuple[Right, ...]
    number: int | None
    """The guest's number. Like the name, it is None for the browser that made the room."""
    name: Words | None
    whose: Words | None
    """The name of the guest whose own board this is. None for the shared board."""
    board: str
    """Differs from one board to another, and stays the same when the page connects again."""
    shown_try: Words | None
    """Which of that guest's tries this board is, if it is one."""
    needs_name: bool
    team: int | None
    """The only state that this guest may draw on the shared board, under a rule in which the states are teams."""
    max_stroke_cells: int
    max_file_bytes: int


class GuestView(Struct):
    number: int
    name: str
    standing: Standing
    present: bool
    has_board: bool
    team: int
    same_as: int | None
    """An earlier guest who has the same name, and so may be the same student on another device."""


class People(Event):
    """A room's guests and switches, for its hosts. `Roster` and `Activity` describe the switches."""

    event = "people"
    guests: list[GuestView]
    guests_draw: bool
    pen: int | None
    closed: bool
    own_boards: bool
    held: bool
    shown: int | None
    asks_names: bool
    hides_names: bool
    has_waiting_hand_ins: bool
    pages: int
    """How many pages have the room open."""
    unsaved: Words | None
    """Why names and results are not being saved."""


class HostView(Event):
    """Where the leading host is looking and pointing."""

    event = "lead"
    placement: int
    view: Selection | None
    pointer: tuple[str, str] | None
    calls: int
    """How many times the host has called the guests back to this view."""
