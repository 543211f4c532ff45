"""Measuring the extra memory that a function takes for one board."""

import builtins
import gc
import inspect
import operator
import sys
import threading
import tracemalloc
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from .forms import Lists, Rows

ITEM_BYTES = 4
MOST_MARKS = 100
SECONDS_ALONE = 1
"""Other threads wait up to this long while a call is measured, or what they allocate would be counted too."""


class SharedMarks:
    """Makes boards in which equal marks are one object.

    Python shares only the numbers from −5 to 256. It makes a new object for each 1001 or 0.5 that is worked out, and
    that is no fault of the program's.
    """

    def __init__(self) -> None:
        self._marks: list[object] = [None] * MOST_MARKS
        self.bytes_used = 0
        shared = self._shared

        class Row(list[Any]):
            __slots__ = ()

            def __setitem__(self, index: Any, value: Any) -> None:
                list.__setitem__(self, index, list(map(shared, value)) if type(index) is slice else shared(value))

        self._row = Row

    def board_of(self, rows: Rows) -> Rows:
        return self._row(map(self._row, rows))

    def _shared(self, value: Any) -> Any:
        if type(value) is list:
            for at, cell in enumerate(value):
                value[at] = cell if type(cell) is list else self._shared(cell)
        elif type(value) in (float, str) or (type(value) is int and not -5 <= value <= 256):
            for at, mark in enumerate(self._marks):
                if mark is None:
                    self._marks[at] = value
                    self.bytes_used += sys.getsizeof(value)
                    break
                if type(mark) is type(value) and mark == value:
                    return mark
        return value


def measured(function: Callable[[Any], object], form: Lists, board: Rows) -> dict[str, Any]:
    """The result of a call, with its `extra_bytes`."""
    form.set_sizes(board)
    try:
        result = _measured(function, form, board, SharedMarks())
        if result["written"] != board or result["returned"]:
            return result
    except Exception:
        pass
    return _measured(function, form, board, None)  # The function may insist on plain lists.


def _measured(function: Callable[[Any], object], form: Lists, board: Rows, marks: SharedMarks | None) -> dict[str, Any]:
    """The board is made while memory is traced, so that replacing a row costs nothing.

    A list that the program made beforehand is not traced, so each item that changes in one is counted too.
    """
    kept = [(items, list(items)) for items in _lists_in(_kept_by(function), depth=3)]
    usual_print, builtins.print = builtins.print, lambda *_, **__: None
    was_tracing, usual_interval = tracemalloc.is_tracing(), sys.getswitchinterval()
    sys.setswitchinterval(SECONDS_ALONE)
    if len(sys._current_frames()) > 1:
        threading.Event().wait(0.01)  # A thread that is waiting already would keep to the old interval.
    gc.collect()  # This empties Python's stores of spare objects, whose reuse would not be traced.
    tracemalloc.start()
    try:
        argument = marks.board_of(board) if marks and type(form) is Lists else form.argument_for(board)
        size_before, (before, _) = _size(argument), tracemalloc.get_traced_memory()
        tracemalloc.reset_peak()
        returned = function(argument)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        builtins.print = usual_print
        sys.setswitchinterval(usual_interval)
        if not was_tracing:
            tracemalloc.stop()
    extra = max(peak - before - max(_size(argument) - size_before, 0) - (marks.bytes_used if marks else 0), 0)
    extra += ITEM_BYTES * sum(sum(map(operator.is_not, items, old)) for items, old in kept)
    return form.result(board, argument, returned) | {"extra_bytes": extra}


def _kept_by(function: Any) -> list[object]:
    """The values that a function can keep from one call to the next."""
    owner, function = getattr(function, "__self__", None), inspect.unwrap(function)
    attributes = (inspect.getattr_static(owner, name, None) for name in dir(owner))
    return [*getattr(function, "__globals__", {}).values(), *attributes, getattr(function, "__defaults__", ())]


def _lists_in(values: Iterable[Any], depth: int) -> Iterator[Iterable[object]]:
    """The innermost lists among these values, looking at most `depth` levels down. An array counts as its bytes."""
    for value in values:
        if isinstance(value, list | tuple) and value and isinstance(value[0], list | bytearray) and depth:
            yield from _lists_in(value, depth - 1)
        elif isinstance(value, list | bytearray):
            yield value
        elif type(value).__name__ == "ndarray" and value.dtype.kind in "biuf" and value.size and value.flags.forc:
            yield value.ravel("K").view("B").data


def _size(board: Any) -> int:
    return sum(map(sys.getsizeof, board))
