"""Stopping a student's code that goes on too long, by watching each line that it runs."""

import inspect
import sys
import time
from collections.abc import Callable
from types import FrameType
from typing import Any

CALL_SECONDS, SECONDS_A_CELL = 2, 0.001
_NOT_STUDENTS = ("<frozen", inspect.__file__.rpartition("inspect")[0], __file__.rpartition("stopping")[0])


def is_students(frame: FrameType) -> bool:
    name = frame.f_code.co_filename
    return not (name.startswith(_NOT_STUDENTS) or "site-packages" in name)


class Stopped(BaseException):
    def __init__(self, watch_again: Callable[[], None]) -> None:
        self._watch_again = watch_again

    def __del__(self) -> None:
        """Python stops tracing when the tracer raises. If a bare `except` swallows this, the watch must go on."""
        self._watch_again()


class Allowance:
    """Within this context, a student's code is stopped after so many seconds or lines."""

    def __init__(
        self, seconds: float, lines: int = sys.maxsize, on_line: Callable[[FrameType], None] | None = None
    ) -> None:
        self._deadline, self._lines_left, self._on_line = time.monotonic() + seconds, lines, on_line
        self._is_open = False

    def __enter__(self) -> None:
        self._usual, self._is_open, self._caller = sys.gettrace(), True, sys._getframe(1)
        sys.settrace(self._on_call)

    def __exit__(self, *_: object) -> None:
        self._is_open = False
        sys.settrace(self._usual)

    def _on_call(self, frame: FrameType, *_: object) -> Any:
        return self._on_event if is_students(frame) else None

    def _on_event(self, frame: FrameType, event: str, _: object) -> Any:
        if event == "line" and self._is_open:
            self._lines_left -= 1
            if self._lines_left < 0 or time.monotonic() > self._deadline:
                raise Stopped(self._watch_again)
            if self._on_line:
                self._on_line(frame)
        return self._on_event

    def _watch_again(self) -> None:
        frame: FrameType | None = sys._getframe()
        while self._is_open and frame and frame is not self._caller:
            sys.settrace(self._on_call)
            frame.f_trace, frame = self._on_call(frame), frame.f_back
