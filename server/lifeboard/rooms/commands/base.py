"""What a page may ask of its room. docs/protocol.md describes each command.

Coordinates and generations travel as decimal strings, because JavaScript's numbers round past 2**53.
"""

from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta

from lifeboard.errors import PatternError
from lifeboard.life.geometry import Edges, Rect

MAX_STROKE_CELLS = 100_000
MAX_VIEW_PIXELS = 4096
MAX_LOG2_SCALE = 62
MAX_MARKS = 64 * 64

Parsed = TypeVar("Parsed")
Id = Annotated[int, Meta(ge=0, lt=2**53)]
Coordinate = Annotated[str, Meta(pattern=r"^-?[0-9]{1,24}\Z")]
Count = Annotated[str, Meta(pattern=r"^[1-9][0-9]{0,23}\Z")]
Density = Annotated[float, Meta(ge=0, le=1)]
Offset = Annotated[int, Meta(gt=-(2**31), lt=2**31)]
Length = Annotated[int, Meta(ge=1, le=MAX_VIEW_PIXELS)]
ShortText = Annotated[str, Meta(max_length=200)]
GuestNumber = Annotated[int, Meta(ge=1, lt=2**53)]
Standing = Literal["guest", "host", "removed"]


class Message(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Area(Message, frozen=True):
    x: Coordinate
    y: Coordinate
    width: Length
    height: Length

    @property
    def rect(self) -> Rect:
        return Rect(int(self.x), int(self.y), self.width, self.height)


class Selection(Message, frozen=True):
    """A rectangle of any size."""

    x: Coordinate
    y: Coordinate
    width: Count
    height: Count

    @property
    def rect(self) -> Rect:
        return Rect(int(self.x), int(self.y), int(self.width), int(self.height))


class BaseCommand(Message, frozen=True, kw_only=True, tag=str.lower):
    id: Id | None = None


class Play(BaseCommand, frozen=True):
    pass


class Pause(BaseCommand, frozen=True):
    pass


class Step(BaseCommand, frozen=True):
    pass


class Back(BaseCommand, frozen=True):
    pass


class Undo(BaseCommand, frozen=True):
    pass


class Redo(BaseCommand, frozen=True):
    pass


class Reset(BaseCommand, frozen=True):
    pass


class Clear(BaseCommand, frozen=True):
    pass


class Speed(BaseCommand, frozen=True):
    speed: Annotated[float, Meta(ge=0.5, le=1_000_000)] | None


class GoTo(BaseCommand, frozen=True):
    generation: ShortText


class Random(BaseCommand, frozen=True):
    density: Density
    area: Area | None = None


class Paint(BaseCommand, frozen=True):
    x: Coordinate
    y: Coordinate
    cells: Annotated[list[tuple[Offset, Offset]], Meta(min_length=1, max_length=MAX_STROKE_CELLS)]
    alive: bool
    placement: Id | None = None
    """That of the frame it was drawn on. If the cells have moved since, it is refused."""
    serial: tuple[Annotated[str, Meta(pattern=r"^[ -~]{1,32}\Z")], Id] | None = None
    """A name for its page, and a number that rises: with these it is safe to send twice."""


class Fill(BaseCommand, frozen=True):
    """With a density of 0, this deletes."""

    selection: Selection
    density: Density


class Move(BaseCommand, frozen=True):
    selection: Selection
    x: Coordinate
    y: Coordinate
    turn: Literal["none", "left", "right", "flip_x", "flip_y"] = "none"
    again: bool = False
    """Whether the selection is where this page's last move left it."""


class SetRule(BaseCommand, frozen=True, tag="rule"):
    rule: ShortText


class Reshape(BaseCommand, frozen=True):
    edges: Edges
    size: tuple[int, int] | None = None
    cut: bool = False


class Watch(BaseCommand, frozen=True):
    view: Area | None
    """Its width and height are in pixels. None while the page is hidden."""
    log2_scale: Annotated[int, Meta(ge=0, le=MAX_LOG2_SCALE)] = 0
    follow: bool = False
    explain: bool = False
    """Whether frames should say what becomes of each cell, and why."""


class Tour(BaseCommand, frozen=True):
    stop: Id | None
    """None ends it."""


class Predict(BaseCommand, frozen=True):
    selection: Selection | None = None


class Answer(BaseCommand, frozen=True):
    marks: Annotated[list[tuple[Offset, Offset]], Meta(max_length=MAX_MARKS)]
    hand_in: bool = True
    """Until then, an answer is judged for its author but not counted for the class."""


class Reveal(BaseCommand, frozen=True):
    pass


class Dismiss(BaseCommand, frozen=True):
    """End the prediction."""


class TakeBack(BaseCommand, frozen=True):
    """One guest's strokes of the current generation, or just the last of them."""

    guest: GuestNumber
    last: bool = False


class Arrange(BaseCommand, frozen=True):
    """Change those of the room's switches that are given."""

    guests_draw: bool | None = None
    closed: bool | None = None
    own_boards: bool | None = None
    held: bool | None = None


class HandOut(BaseCommand, frozen=True):
    """Put everyone on a fresh copy of the shared board."""


class SetChallenge(BaseCommand, frozen=True, tag="challenge"):
    """Put everyone on a board of their own for it. None ends it."""

    challenge: ShortText | None


class Pen(BaseCommand, frozen=True):
    guest: GuestNumber | None


class Show(BaseCommand, frozen=True):
    guest: GuestNumber | None


class Appoint(BaseCommand, frozen=True):
    guest: GuestNumber
    standing: Standing


class Lead(BaseCommand, frozen=True):
    """Where the host is looking and pointing, on the cells of that placement."""

    placement: Id
    view: Selection | None
    """None while it keeps the pattern in view."""
    pointer: tuple[Coordinate, Coordinate] | None = None
    recall: bool = False
    """Whether guests who have panned away come back."""
    claims: bool = True
    """False from a page that no one has touched, which does not take the lead from another host's."""


Running = Play | Pause | Step | Back | GoTo | Speed | Reset
Edit = Clear | Random | Paint | Fill | Move | SetRule | Reshape
Hosting = Arrange | HandOut | SetChallenge | Pen | Show | Appoint | Lead
Learning = Tour | Predict | Answer | Reveal | Dismiss
Command = Running | Undo | Redo | Edit | TakeBack | Learning | Watch | Hosting


class _Envelope(msgspec.Struct, array_like=True):
    """msgspec remembers how to check a struct. It would work out a bare union afresh for every message."""

    command: Command


def parse_command(data: object) -> Command:
    try:
        return msgspec.convert([data], _Envelope).command
    except (msgspec.ValidationError, UnicodeError) as error:
        raise _bad(str(error).replace("$[0]", "$").removesuffix(" - at `$`")) from None


def parse(data: object, kind: type[Parsed]) -> Parsed:
    try:
        return msgspec.convert(data, kind)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise _bad(str(error)) from None


def _bad(cause: str) -> PatternError:
    return PatternError(f"Bad message: {ascii(cause)[1:-1][:200]}.")


def id_of(data: object) -> int | None:
    """The id to answer under, even when the rest is bad."""
    found = data.get("id") if isinstance(data, dict) else None
    return found if type(found) is int and 0 <= found < 2**53 else None
