"""Runs a student's program on the boards that it is handed, and reports what happened. It judges nothing.

This runs in the browser, in Pyodide. Each program gets a fresh interpreter, so nothing here cleans up after one.
The page calls `answer`, whose replies have the fields of the structs in the server's learn/marking/messages.py.
"""

import builtins
import gc
import io
import json
import operator
import reprlib
import sys
import traceback
import tracemalloc
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stdout, suppress
from functools import partial
from types import FrameType, ModuleType, TracebackType
from typing import Any

Rows = list[list[Any]]

FILE_NAME = "program.py"
MAX_PRINTED_CHARACTERS = 5000
MAX_RESULT_SIDE = 70
MAX_TRACE_STEPS = 5000
ITEM_BYTES = 4
# LeetCode imports these for every program, so code that is pasted from there may use them without importing them.
PRELUDE: dict[str, Any] = {}
exec(
    "import collections, copy, functools, itertools, math\n"
    "from typing import Dict, List, Optional, Set, Tuple\n"
    "from collections import Counter, defaultdict, deque\n"
    "from copy import deepcopy\n"
    "from itertools import product",
    PRELUDE,
)


class NoFunctionError(Exception):
    pass


class TraceIsFull(BaseException):
    pass


class Printed(io.TextIOBase):
    """Stands in for stdout and stderr, and keeps only the start of what is written."""

    text = ""

    def write(self, text: str) -> int:
        if len(self.text) <= MAX_PRINTED_CHARACTERS:
            self.text += text[: MAX_PRINTED_CHARACTERS + 1]
            if len(self.text) > MAX_PRINTED_CHARACTERS:
                self.text = f"{self.text[:MAX_PRINTED_CHARACTERS]}\n… The rest is not shown."
        return len(text)


class Program:
    def __init__(self) -> None:
        self._function: Callable[[Rows], object] = len
        self._names: dict[str, Any] = {}
        self._printed_on_loading = ""
        self._printed = Printed()

    def answer(self, request: str) -> str:
        """Call one of the methods below. The reply has its `value` or a `failure`, and what was `printed`."""
        method, argument = json.loads(request)
        self._printed = sys.stdout = sys.stderr = Printed()
        self._printed.text = self._printed_on_loading
        sys.stdin = io.StringIO()
        try:
            reply = {"value": getattr(self, method)(argument)}
        except BaseException as error:
            reply = {"failure": _failure(error)}
        return json.dumps(reply | {"printed": self._printed.text})

    def load(self, source: str) -> None:
        module = sys.modules["program"] = ModuleType("program")
        self._names = vars(module)
        self._names.update(PRELUDE)
        exec(compile(source, FILE_NAME, "exec"), self._names)
        self._function = _function_in(module)
        self._printed_on_loading = self._printed.text

    def call(self, board: Rows) -> dict[str, Any]:
        returned = self._function(board)
        return {"written": _cells(board), "returned": None if returned is board else _cells(returned)}

    def measure(self, start: Rows) -> dict[str, Any]:
        """Call the function, and report the most extra memory that it used.

        The board is made while memory is traced, so that replacing a row costs nothing. A list that the program made
        beforehand is not traced, so each item that changes in one is counted too.
        """
        owner = getattr(self._function, "__self__", None)
        roots = [
            *self._names.values(),
            *map(partial(getattr, owner), dir(owner)),
            getattr(self._function, "__defaults__", ()),
        ]
        kept = [(items, items[:]) for items in _lists_in(roots, depth=3)]
        usual_print, builtins.print = builtins.print, lambda *_, **__: None
        gc.collect()  # This empties Python's stores of spare objects, whose reuse would not be traced.
        tracemalloc.start()
        try:
            board = [list(row) for row in start]
            size_before, (before, _) = _size(board), tracemalloc.get_traced_memory()
            tracemalloc.reset_peak()
            returned = self._function(board)
            _, peak = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
            builtins.print = usual_print
        extra = max(peak - before - max(_size(board) - size_before, 0), 0)
        extra += ITEM_BYTES * sum(sum(map(operator.is_not, items, old)) for items, old in kept if items != old)
        return {"written": _cells(board), "returned": _cells(returned), "extra_bytes": extra}

    def trace(self, start: Rows) -> dict[str, Any]:
        tracer, failure, is_whole = Tracer(start), None, True
        sys.settrace(tracer.on_event)
        try:
            self._function(tracer.board)
        except (TraceIsFull, KeyboardInterrupt):
            is_whole = False
        except BaseException as error:
            failure = _failure(error)
            del tracer.steps[tracer.raised_at + 1 :]
        finally:
            sys.settrace(None)
        return {"steps": tracer.steps, "failure": failure, "is_whole": is_whole}


class Tracer:
    """Records the state just after each line of the program has run, and the cells that the line read and wrote."""

    def __init__(self, start: Rows) -> None:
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

        self.board: Rows = [Row(row) for row in start]

    def on_event(self, frame: FrameType, event: str, argument: Any) -> Any:
        """Python calls this before each line and on leaving a function, and so just after the line before."""
        if frame.f_code.co_filename != FILE_NAME:
            return None
        if len(self.steps) >= MAX_TRACE_STEPS:
            raise TraceIsFull
        if event == "exception" and len(_lines_in(argument[2])) == 1:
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
        rows = _cells(self.board)
        self.steps.append({"line": line, "variables": variables, "rows": None if rows == self._rows else rows})
        self.steps[-1] |= self._used
        self._rows, self._used = rows, {"read": [], "wrote": []}


def _function_in(module: ModuleType) -> Callable[[Rows], object]:
    """The student's function.

    If there are several, such as the starter and a pasted solution, it is the first that changes or returns a board.
    """
    owners = module, getattr(module, "Solution", object)()
    found = [
        getattr(owner, name) for owner in owners for name in ("game_of_life", "gameOfLife") if hasattr(owner, name)
    ]
    if not (functions := list(filter(callable, found))):
        raise NoFunctionError("There is no def game_of_life(board), and no class Solution with gameOfLife.")
    return next(filter(_does_anything, functions[:-1]), functions[-1])


def _does_anything(function: Callable[[Rows], object]) -> bool:
    board = [[1, 1, 1], [0, 0, 0], [0, 0, 0]]
    with redirect_stdout(io.StringIO()), suppress(Exception):
        return function(board) is not None or board != [[1, 1, 1], [0, 0, 0], [0, 0, 0]]
    return True


def _lists_in(values: Iterable[object], depth: int) -> Iterator[list[object] | bytearray]:
    """The innermost lists among these values, looking at most `depth` levels down."""
    for value in values:
        if isinstance(value, list | tuple) and value and isinstance(value[0], list | bytearray) and depth:
            yield from _lists_in(value, depth - 1)
        elif isinstance(value, list | bytearray):
            yield value


def _cells(board: Any) -> Rows | None:
    """The board's rows for JSON, or None if it is not a table.

    A cell that is not a small whole number becomes its repr.
    """
    if not isinstance(board, list | tuple) or not 0 < len(board) <= MAX_RESULT_SIDE:
        return None
    if not all(isinstance(row, list | tuple) and 0 < len(row) <= MAX_RESULT_SIDE for row in board):
        return None
    return [[cell if type(cell) is int and -999 < cell < 9999 else _odd_cell(cell) for cell in row] for row in board]


def _odd_cell(cell: object) -> int | str:
    """True and 1.0 equal 1, so they are accepted as 1, and False and 0.0 as 0."""
    return int(cell) if isinstance(cell, bool | float) and cell in (0, 1) else ascii(cell)[:8]


def _size(board: Rows) -> int:
    return sum(map(sys.getsizeof, board))


def _lines_in(calls: TracebackType | None) -> list[int]:
    return [line for frame, line in traceback.walk_tb(calls) if frame.f_code.co_filename == FILE_NAME]


def _failure(error: BaseException) -> dict[str, Any]:
    lines = _lines_in(error.__traceback__)
    line = lines[-1] if lines else None
    if isinstance(error, SyntaxError) and not line:
        message, line = f"{type(error).__name__}: {error.msg}", error.lineno
    elif isinstance(error, NoFunctionError):
        message = str(error)
    elif isinstance(error, MemoryError):
        traceback.clear_frames(error.__traceback__)  # This frees the memory that the program has used.
        message = "MemoryError: it was stopped for using too much memory."
    else:
        error.__notes__ = []  # Pyodide adds advice on installing packages, which cannot be done here.
        # Without the limit it looks for the source of every call, which takes seconds after a RecursionError.
        message = "".join(traceback.TracebackException.from_exception(error, limit=0).format_exception_only())
    return {"message": message.strip()[:500].encode(errors="replace").decode(), "line": line}
