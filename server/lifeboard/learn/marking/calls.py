"""One call of a student's function, beside what it should have given."""

from typing import NamedTuple

from lifeboard.learn.marking.messages import CallResult, Method, ResultCells
from lifeboard.life.in_place import Rows


class Call(NamedTuple):
    pattern: Rows
    """The board as it was chosen. For the infinite board, `before` is this with a border."""
    before: Rows
    expected: Rows
    method: Method
    result: CallResult
    uses_returned: bool = False
    """Whether the board that was returned is judged, and not the one that was handed over."""

    @property
    def got(self) -> ResultCells | None:
        return self.result.returned if self.uses_returned else self.result.written

    @property
    def is_right(self) -> bool:
        return self.got == self.expected and not self.result.has_strays

    @property
    def has_kept_shape(self) -> bool:
        return list(map(len, self.got or [])) == list(map(len, self.before))
