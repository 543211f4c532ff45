"""The kinds of value that a page may send, each with its bounds."""

from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from lifeboard.errors import RefusedError
from lifeboard.life.geometry import Rect
from lifeboard.life.rules.rule import MAX_STATES
from lifeboard.message import Words, say

MAX_VIEW_PIXELS = 4096

Id = Annotated[int, Meta(ge=0, lt=2**53)]
Coordinate = Annotated[str, Meta(pattern=r"^-?[0-9]{1,24}\Z")]
Population = Annotated[str, Meta(pattern=r"^[0-9]{1,40}\Z")]
Count = Annotated[str, Meta(pattern=r"^[1-9][0-9]{0,23}\Z")]
Density = Annotated[float, Meta(ge=0, le=1)]
Offset = Annotated[int, Meta(gt=-(2**31), lt=2**31)]
Length = Annotated[int, Meta(ge=1, le=MAX_VIEW_PIXELS)]
LiveState = Annotated[int, Meta(ge=1, lt=MAX_STATES)]
ShortText = Annotated[str, Meta(max_length=200)]
Serial = tuple[Annotated[str, Meta(pattern=r"^[ -~]{1,32}\Z")], Id]
"""A name that a page has given itself, and a number that rises with each thing that it sends."""
GuestNumber = Annotated[int, Meta(ge=1, lt=2**53)]
Standing = Literal["guest", "host", "removed"]
Right = Literal["draw", "run", "edit", "host"]

Parsed = TypeVar("Parsed")


class Area(Struct, frozen=True, forbid_unknown_fields=True):
    """A rectangle no larger than a screen."""

    x: Coordinate
    y: Coordinate
    width: Length
    height: Length

    @property
    def rect(self) -> Rect:
        return Rect(int(self.x), int(self.y), self.width, self.height)


class Selection(Struct, frozen=True, forbid_unknown_fields=True):
    """A rectangle of any size."""

    x: Coordinate
    y: Coordinate
    width: Count
    height: Count

    @property
    def rect(self) -> Rect:
        return Rect(int(self.x), int(self.y), int(self.width), int(self.height))


class Annotation(Struct, frozen=True, forbid_unknown_fields=True):
    """A label has one point and text. An arrow has two points, the second of which is its head."""

    points: Annotated[list[tuple[Coordinate, Coordinate]], Meta(min_length=1, max_length=2)]
    text: Annotated[Words, Meta(max_length=10_000)]

    @property
    def cells(self) -> tuple[tuple[int, int], ...]:
        return tuple((int(x), int(y)) for x, y in self.points)


def parse(data: object, kind: type[Parsed]) -> Parsed:
    try:
        return msgspec.convert(data, kind)
    except (msgspec.ValidationError, UnicodeError) as error:
        cause = str(error).replace("$.command", "$").removesuffix(" - at `$`")
        raise RefusedError(say("Bad message: {cause}.", cause=ascii(cause)[1:-1][:200])) from None
