"""The errors that users see. Each has a message that names the cause."""

from collections.abc import Iterator
from contextlib import contextmanager

from lifeboard.message import Message, as_is, say


class RefusedError(ValueError):
    """A request that Lifeboard will not carry out. Its `message` says why, and its text is that in English."""

    def __init__(self, message: Message) -> None:
        super().__init__(str(message))
        self.message = as_is(message)

    def __reduce__(self) -> tuple[object, ...]:
        """Unpickling would otherwise call the constructor with the text, and a subclass may take other arguments."""
        return _without_constructor, (type(self), str(self)), vars(self)


def _without_constructor(kind: type[RefusedError], text: str) -> RefusedError:
    return kind.__new__(kind, text)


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


def cause_of(error: Exception) -> Message:
    """Only our own errors can be translated."""
    return error.message if isinstance(error, RefusedError) else as_is(str(error))


def line_error(number: int, cause: Message) -> PatternError:
    return PatternError(say("Line {line}: {cause}", line=str(number), cause=cause))


@contextmanager
def on_line(number: int) -> Iterator[None]:
    """Add the line's number to any refusal."""
    try:
        yield
    except PatternError as error:
        raise line_error(number, error.message) from None
