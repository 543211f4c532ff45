"""What the list of lessons shows of one, beside its title. A lesson runs the same whatever these keys hold."""

import re
from typing import Annotated

from msgspec import Meta

from lifeboard.errors import PatternError, quoted
from lifeboard.learn.lessons.model import FileTable, Picture, Title, at_place
from lifeboard.message import say

MAX_AGES_CHARACTERS = 20
MAX_MINUTES = 999
LISTED_SIDE = 64


class Cover(FileTable, frozen=True, kw_only=True):
    summary: Title = ""
    """One sentence."""
    ages: Annotated[str, Meta(max_length=MAX_AGES_CHARACTERS)] = ""
    """Such as "9–11" or "14+"."""
    minutes: Annotated[int, Meta(ge=1, le=MAX_MINUTES)] | None = None
    picture: Picture = ""
    """Rows of cells, like a step's."""


def check_picture(picture: str) -> None:
    if stray := re.search(r"[^.A-Xp-y\s]|[p-y](?![A-X])", picture):
        cause = say("{text} is not a cell. Write O for alive, and a dot for dead.", text=quoted(stray[0]))
        raise PatternError(at_place(None, "picture", cause))


def thumbnail(picture: str) -> str:
    """The live cells as rows of `.` and `O`, scaled down to at most LISTED_SIDE a side."""
    rows = re.sub("[p-y]", "", picture).split()
    width = max(map(len, rows), default=0)
    scale = max(width - 1, len(rows) - 1, 0) // LISTED_SIDE + 1
    small = [["."] * len(range(0, width, scale)) for _ in rows[::scale]]
    for y, row in enumerate(rows):
        for cell in re.finditer("[A-X]", row):
            small[y // scale][cell.start() // scale] = "O"
    return "\n".join(map("".join, small))
