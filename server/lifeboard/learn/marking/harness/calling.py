"""The ways in which the marker asks for a function to be called on a board."""

from collections import Counter
from collections.abc import Callable
from types import FrameType
from typing import Any, NamedTuple

from .forms import FAR_CORNER, CellSet, Lists, Rows, cells_of
from .measuring import measured
from .stopping import CALL_SECONDS, Allowance


class Caller(NamedTuple):
    function: Callable[[Any], object]
    form: Lists

    def call(self, board: Rows) -> dict[str, Any]:
        argument = self.form.argument_for(board)
        return self.form.result(board, argument, self.function(argument))

    def far(self, board: Rows) -> dict[str, Any]:
        """Call it on a set of cells that is far from (0, 0)."""
        return self._replace(form=CellSet(FAR_CORNER)).call(board)

    def measure(self, board: Rows) -> dict[str, Any]:
        return measured(self.function, self.form, board)

    def observe(self, board: Rows) -> dict[str, Any]:
        """Call it, and report the marks that it put into the board on the way."""
        argument = self.form.argument_for(board)
        observer = MarkObserver(board, argument)
        with Allowance(CALL_SECONDS, on_line=observer.look):
            returned = self.function(argument)
        observer.look()
        return self.form.result(board, argument, returned) | observer.report()


class MarkObserver:
    """Looks at the board before each line of the program."""

    def __init__(self, board: Rows, argument: Any) -> None:
        self._argument, self._last = argument, board
        self._marks: Rows = [list(row) for row in board]
        self._lines_before: set[int] = set()
        self._lines_since = Counter[int]()
        """How often each line has run since the board last changed."""

    def look(self, frame: FrameType | None = None) -> None:
        is_plain = isinstance(self._argument, list) and all(type(row) is list for row in self._argument)
        if not (is_plain and self._argument == self._last) and (now := cells_of(self._argument) or []) != self._last:
            for marks, row in zip(self._marks, now, strict=False):
                for x, cell in enumerate(row[: len(marks)]):
                    if cell not in (0, 1):
                        marks[x] = cell
            self._last = now
            self._lines_before.update(self._lines_since)
            self._lines_since.clear()
        if frame:
            self._lines_since[frame.f_lineno] += 1

    def report(self) -> dict[str, Any]:
        loops_again = any(count > 1 for line, count in self._lines_since.items() if line not in self._lines_before)
        return {"marks": self._marks, "loops_again": loops_again}
