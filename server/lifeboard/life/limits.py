"""The sizes that no board may pass, whoever it belongs to."""

from contextvars import ContextVar
from dataclasses import dataclass

from lifeboard.errors import PatternError

MAX_FILE_BYTES = 64 * 2**20
MAX_LISTED_CELLS = 50_000_000
MAX_SIDE = 8192
MAX_COORDINATE = 2**62
MAX_GENERATION = 10**100
MAX_DIGITS = len(str(MAX_GENERATION))
GUEST_FILE_BYTES = 2 * 2**20
GUEST_LISTED_CELLS = 1_000_000


@dataclass(eq=False)
class Share:
    """One guest's part of the server. Work that is done for a guest has lower limits."""

    used_bytes: int = 0


SHARE: ContextVar[Share | None] = ContextVar("share", default=None)
"""That of the guest for whom this work is being done."""


def check_size(width: int, height: int) -> None:
    if min(width, height) < 1:
        raise PatternError(f"A board needs at least one row and one column, not {width} × {height}.")
    if max(width, height) > MAX_SIDE:
        raise PatternError(
            f"A board of {width} × {height} is past the limit of {MAX_SIDE} × {MAX_SIDE} for one with edges."
        )


def file_limit() -> int:
    return GUEST_FILE_BYTES if SHARE.get() else MAX_FILE_BYTES


def check_listable(count: int) -> None:
    if SHARE.get() and count > GUEST_LISTED_CELLS:
        raise PatternError(f"{count:,} cells are past a guest's limit of {GUEST_LISTED_CELLS:,} listed one by one.")
    if count > MAX_LISTED_CELLS:
        raise PatternError(f"{count:,} cells are past the limit of {MAX_LISTED_CELLS:,} listed one by one.")


def check_coordinates(*coordinates: int) -> None:
    if any(abs(coordinate) > MAX_COORDINATE for coordinate in coordinates):
        raise PatternError("A cell would lie past the limit of the plane, 2^62 cells from its centre.")


def check_generation(generation: int) -> None:
    if generation < 0:
        raise PatternError("A generation cannot be negative.")
    if generation > MAX_GENERATION:
        raise PatternError("That is past the limit of generation 10^100.")
