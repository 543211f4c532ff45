"""The errors that users see. The text of each is a sentence that names the cause."""


class PatternError(ValueError):
    """A pattern, rule or request that Lifeboard cannot take. The text says why."""


class NotAllowedError(PatternError):
    """The caller lacks the right to do this."""


class NoRoomError(NotAllowedError):
    """No room has the code that was asked for."""


class TooManyGuessesError(PatternError):
    """Too many wrong codes have come from the caller's address."""


class WouldCutError(PatternError):
    """A resize would lose live cells, and the user has not agreed to that."""

    def __init__(self, count: int) -> None:
        super().__init__(f"{count:,} live {'cell' if count == 1 else 'cells'} would be cut off.")


def quoted(text: str) -> str:
    """A user's text, shortened and escaped so that it can stand in a one-line message."""
    return repr(text if len(text) <= 40 else text[:40] + "…")
