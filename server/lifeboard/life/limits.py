"""The sizes that no board may pass, whoever it belongs to."""

from lifeboard.errors import PatternError
from lifeboard.life.geometry import Rect, Size
from lifeboard.message import say

MAX_FILE_BYTES = 64 * 2**20
MAX_LISTED_CELLS = 50_000_000
MAX_SIDE = 8192
MAX_COORDINATE = 2**62
MAX_GENERATION = 10**100
MAX_DIGITS = len(str(MAX_GENERATION))


def check_size(width: int, height: int) -> None:
    if min(width, height) < 1:
        raise PatternError(
            say(
                "A board needs at least one row and one column, not {width} × {height}.",
                width=str(width),
                height=str(height),
            )
        )
    if max(width, height) > MAX_SIDE:
        raise PatternError(
            say(
                "A board of {width} × {height} is past the limit of {widest} × {tallest} for one with edges.",
                width=str(width),
                height=str(height),
                widest=str(MAX_SIDE),
                tallest=str(MAX_SIDE),
            )
        )


def check_coordinates(*coordinates: int) -> None:
    if any(abs(coordinate) > MAX_COORDINATE for coordinate in coordinates):
        raise PatternError(say("A cell would lie past the limit of the plane, 2^62 cells from its centre."))


def check_inside(rect: Rect | None, size: Size | None) -> None:
    """Refuse a rectangle that is not within a board of that size or, if `size` is None, within the plane's limits."""
    if rect and size and not Rect(0, 0, *size).holds(rect):
        raise PatternError(
            say(
                "Some of those cells are outside the {width} × {height} board.", width=str(size[0]), height=str(size[1])
            )
        )
    if rect:
        check_coordinates(rect.x, rect.y, rect.right - 1, rect.bottom - 1)


def check_generation(generation: int) -> None:
    if generation < 0:
        raise PatternError(say("A generation cannot be negative."))
    if generation > MAX_GENERATION:
        raise PatternError(say("That is past the limit of generation 10^100."))
