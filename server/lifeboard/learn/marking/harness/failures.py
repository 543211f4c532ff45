"""What went wrong in a student's code: Python's message, the line, and the cause if it is one that puzzles."""

import ast
import re
import traceback
from typing import Any

from .stopping import Stopped, is_students

FILE_NAME = "program.py"
PYTHON_2 = (
    r"Missing parentheses in call to|name '(xrange|raw_input|unicode|basestring|unichr)' is not defined"
    r"|no attribute '(iteritems|iterkeys|itervalues|has_key|maxint)'|named '(Tkinter|Queue|cPickle|StringIO)'"
    r"|parameters cannot be parenthesized"
)


class NoFunctionError(Exception):
    pass


def failure_of(error: BaseException, file_name: str = FILE_NAME, source: str = "") -> dict[str, Any]:
    """The line is the last that was reached in that file, whose text is `source`."""
    places = [
        (frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__) if is_students(frame)
    ]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        places.append((error.filename, error.lineno))
    line = next((line for name, line in reversed(places) if name == file_name), None)
    message = _message_of(error)
    cause = _cause_of(error, message, source.split("\n"), line)
    if places and places[-1][0] != file_name:
        message += f" (in {places[-1][0].removeprefix('./')}, line {places[-1][1]})"
    return {"message": message[:500].encode(errors="replace").decode(), "line": line, "cause": cause}


def _message_of(error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error.msg}"
    if isinstance(error, NoFunctionError):
        return str(error)
    if isinstance(error, Stopped):
        return "It was stopped for taking too long. Is there a loop that never ends?"
    if isinstance(error, MemoryError):
        traceback.clear_frames(error.__traceback__)  # This frees the memory that the program has used.
        return "MemoryError: it was stopped for using too much memory."
    if isinstance(error, ModuleNotFoundError) and error.name:
        return f"ModuleNotFoundError: No module named {error.name!r}"
    error.__notes__ = []  # Pyodide adds advice on installing packages, which cannot be done here.
    # Without the limit it looks for the source of every call, which takes seconds after a RecursionError.
    return "".join(traceback.TracebackException.from_exception(error, limit=0).format_exception_only()).strip()


def _cause_of(error: BaseException, message: str, lines: list[str], line: int | None) -> str | None:
    text = lines[line - 1] if line and line <= len(lines) else ""
    if re.search(PYTHON_2, message) or (isinstance(error, SyntaxError) and re.search(r"<>|^\s*print\s+[^\s(=]", text)):
        return "python 2"
    if isinstance(error, SyntaxError) and line and "//" in text:
        try:
            ast.parse("\n".join([*lines[: line - 1], text.replace("//", "#"), *lines[line:]]))
        except SyntaxError as other:
            return "slashes" if other.lineno != line and "never closed" not in other.msg else None
        return "slashes"
    if isinstance(error, NameError) and re.search(rf"\s//\s*{error.name}\s*$", text) and re.search(r"= *\d+ +//", text):
        return "slashes"
    if isinstance(error, ModuleNotFoundError):
        return "library"
    return "input" if isinstance(error, EOFError) else None
