"""Following a program line by line, for Step through."""

import reprlib
import traceback
from types import FrameType
from typing import Any

from .failures import FILE_NAME
from .forms import Lists, Rows, cells_of

MAX_TRACE_STEPS = 5000


class TraceIsFull(BaseException):
    pass


class Tracer:
    """Records the state just after each line of the program has run, and the cells that the line read and wrote."""

    def __init__(self, start: Rows, form: Lists) -> None:
        self.steps: list[dict[str, Any]] = []
        self.raised_at = 0
        """The step whose line raised the latest exception."""
        self._used: dict[str, list[tuple[int, int]]] = {"read": [], "wrote": []}
        self._rows: Rows | None = start
        self._lines: dict[FrameType, int] = {}
        note = self._note

        class Row(list[Any]):
            def __getitem__(self, index: Any) -> Any:
                value = super().__getitem__(index)
                note("read", self, index)
                return value

            def __setitem__(self, index: Any, value: Any) -> None:
                super().__setitem__(index, value)
                note("wrote", self, index)

        self.board: Any = [Row(row) for row in start] if type(form) is Lists else form.argument_for(start)

    def on_event(self, frame: FrameType, event: str, argument: Any) -> Any:
        """Python calls this before each line and on leaving a function, and so just after the line before."""
        if frame.f_code.co_filename != FILE_NAME:
            return None
        if len(self.steps) >= MAX_TRACE_STEPS:
            raise TraceIsFull
        if (
            event == "exception"
            and sum(one.f_code.co_filename == FILE_NAME for one, _ in traceback.walk_tb(argument[2])) == 1
        ):
            self.raised_at = len(self.steps)
        if event in ("line", "return") and frame in self._lines:
            self._record(self._lines.pop(frame), frame)
        if event == "line":
            self._lines[frame] = frame.f_lineno
        return self.on_event

    def _note(self, use: str, row: list[Any], index: Any) -> None:
        xs = range(len(row))[index]
        for y in (y for y, other in enumerate(self.board) if other is row):
            self._used[use] += [(x, y) for x in (xs if isinstance(xs, range) else [xs])]

    def _record(self, line: int, frame: FrameType) -> None:
        variables = {
            name: reprlib.repr(list(value) if isinstance(value, list) else value)
            for name, value in frame.f_locals.items()
            if name.isidentifier() and value is not self.board and isinstance(value, int | str | tuple | list | set)
        }
        rows = cells_of(self.board) or self._rows
        self.steps.append({"line": line, "variables": variables, "rows": None if rows == self._rows else rows})
        self.steps[-1] |= self._used
        self._rows, self._used = rows, {"read": [], "wrote": []}
