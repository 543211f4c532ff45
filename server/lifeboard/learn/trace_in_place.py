"""Watching `game_of_life` run, line by line, as a debugger would."""

import inspect
import sys
from types import FrameType
from typing import Any, NamedTuple

from lifeboard.life.in_place import Rows, game_of_life


class Step(NamedTuple):
    """Just after a line has run."""

    line: int
    """Counted in the source that goes with it, from 0."""
    cell: tuple[int, int] | None
    neighbours: int | None
    """That cell's, once they have been counted."""
    value: int | None
    """What that cell holds now."""
    is_settling: bool


def walk(rows: Rows) -> tuple[list[str], list[Step]]:
    """The function's source without its docstring, and each step that it takes on a copy of `rows`."""
    source, first_number = inspect.getsourcelines(game_of_life)
    quotes = [at for at, line in enumerate(source) if '"""' in line]
    kept = [at for at in range(len(source)) if not quotes[0] <= at <= quotes[-1]]
    lines = [source[at].rstrip() for at in kept]
    second_pass = max(at for at, line in enumerate(lines) if line.startswith("    for "))
    steps: list[Step] = []
    running: int | None = None

    def trace(frame: FrameType, _event: str, _argument: object) -> Any:
        nonlocal running
        if frame.f_code is not game_of_life.__code__:
            return None
        line = kept.index(frame.f_lineno - first_number)
        if running is not None:
            is_loop = lines[running].lstrip().startswith("for ")
            if not is_loop or line == running + 1:  # A loop's line runs once more, to find that it is done.
                steps.append(_step(running, lines[running], frame.f_locals, running >= second_pass))
        running = line
        return trace

    previous = sys.gettrace()
    sys.settrace(trace)
    try:
        game_of_life([list(row) for row in rows])
    finally:
        sys.settrace(previous)
    return lines, steps


def _step(line: int, text: str, names: dict[str, Any], is_settling: bool) -> Step:
    if "x" not in names or not text.startswith(" " * 8):
        return Step(line, None, None, None, is_settling)
    x, row = names["x"], names["row"]
    y = next(y for y, other in enumerate(names["board"]) if other is row)
    is_counted = not is_settling and text.startswith(" " * 12)
    return Step(line, (x, y), names["neighbours"] if is_counted else None, row[x], is_settling)
