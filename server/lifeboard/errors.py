"""The errors that users see. The text of each is a sentence that names the cause."""

from collections.abc import Iterator
from contextlib import contextmanager


class RefusedError(ValueError):
    """A request that Lifeboard will not carry out. The text says why."""


class PatternError(RefusedError):
    """A pattern, rule or lesson that is malformed, or too large."""


class NotAllowedError(RefusedError):
    """The caller lacks the right to do this."""


class NoRoomError(NotAllowedError):
    """No room has the code that was asked for."""


class TooManyRequestsError(RefusedError):
    """The caller has guessed at codes, or asked for costly work, too often."""


class WouldLoseError(PatternError):
    """A change would lose live cells, their states, or a drawing that has no copy, and the user has not agreed."""


def quoted(text: str) -> str:
    """A user's text, shortened and escaped so that it can stand in a one-line message."""
    return repr(text if len(text) <= 40 else text[:40] + "…")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def line_error(number: int, message: str) -> PatternError:
    return PatternError(f"Line {number}: {message}")


@contextmanager
def on_line(number: int) -> Iterator[None]:
    """Add the line's number to any refusal."""
    try:
        yield
    except PatternError as error:
        raise line_error(number, str(error)) from None
