"""What went wrong in a student's code: Python's message, the line, and the cause if it is one that puzzles.

These are only facts. The server puts them into the student's language.
"""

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
    """Its arguments are the signatures of the functions that the file does have."""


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
    failure: dict[str, Any] = {"message": _sendable(message, 500), "line": line, "cause": cause}
    if places and places[-1][0] != file_name:
        failure["elsewhere"] = _sendable(places[-1][0].removeprefix("./"), 200), places[-1][1]
    if isinstance(error, NoFunctionError):
        failure["functions"] = [_sendable(signature, 200) for signature in error.args]
    return failure


def _sendable(text: str, most: int) -> str:
    return text[:most].encode(errors="replace").decode()


def _message_of(error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error.msg}"
    if isinstance(error, NoFunctionError | Stopped):
        return type(error).__name__
    if isinstance(error, MemoryError):
        traceback.clear_frames(error.__traceback__)  # This frees the memory that the program has used.
        return "MemoryError"
    if isinstance(error, ModuleNotFoundError) and error.name:
        return f"ModuleNotFoundError: No module named {error.name!r}"
    error.__notes__ = []  # Pyodide adds advice on installing packages, which cannot be done here.
    # Without the limit it looks for the source of every call, which takes seconds after a RecursionError.
    return "".join(traceback.TracebackException.from_exception(error, limit=0).format_exception_only()).strip()


def _cause_of(error: BaseException, message: str, lines: list[str], line: int | None) -> str | None:
    for kind, cause in (NoFunctionError, "no function"), (Stopped, "time"), (MemoryError, "memory"):
        if isinstance(error, kind):
            return cause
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
