"""What hosts are told of the hand-ins that they have dropped on a class, and how they settle those that wait."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from lifeboard.message import Words
from lifeboard.rooms.protocol.fields import GuestNumber, ShortText

Doubt = Literal["unknown", "whose", "absent", "changed", "practice", "unusable"]
"""Why a hand-in waits: no student has its name; it could be more than one's; it could join a run that the class did;
its lesson was edited or deleted; it is from a practice copy; or it cannot be marked."""


class UnsettledHandIn(Struct):
    ids: list[str]
    """Several if there are older hand-ins of the same work."""
    name: str
    title: str
    file: str
    doubt: Doubt
    reason: Words
    likely: int | None
    """The number of the student whose it may be."""


class HandInReport(Struct):
    taken: int
    repeats: int
    """How many changed nothing, because they or newer ones were in already."""
    run_id: str | None
    """The results that the last of either kind is in."""
    unsettled: list[UnsettledHandIn]
    students: list[tuple[int, str]]
    """Each one's number and name."""


class Settlement(Struct, forbid_unknown_fields=True):
    ids: Annotated[list[ShortText], Meta(max_length=2000)] = []
    choice: Literal["student", "new", "class", "homework", "changed", "practice", "discard"] | None = None
    """`changed` and `practice` take them in spite of that doubt. With None, all that wait are only tried again."""
    student: GuestNumber | None = None
