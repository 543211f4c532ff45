"""From a file's bytes to clean lines: encodings, line ends, terminal codes and the blanks that word processors add."""

import json
import logging
import re
from collections.abc import Iterator

from bs4.dammit import UnicodeDammit

from lifeboard.errors import PatternError, line_error, quoted
from lifeboard.formats.parsing.packing import check_file_size, unzipped
from lifeboard.formats.parsing.terminal import as_shown
from lifeboard.life.limits import MAX_DIGITS
from lifeboard.message import say

MAX_LINES = 500_000
SNIFFED_CHARACTERS = 500_000

_NOT_TEXT = {
    b"PK\x03\x04": say(
        "This is not a pattern format but a zip archive or an Office document. Unpack it, or save the sheet as CSV."
    ),
    b"\xd0\xcf\x11\xe0": say("This is not a pattern format but an Office document. Save it as CSV or plain text."),
    b"{\\rtf": say("This is not a pattern format but rich text. Save it as plain text."),
    b"%PDF": say("This is not a pattern format but a PDF document."),
    **dict.fromkeys((b"\x89PNG", b"\xff\xd8\xff", b"GIF8"), say("This is not a pattern format but a damaged picture.")),
}
_REPLACEMENTS = {
    "\r\r\n": "\n",
    **dict.fromkeys(("\r\n", "\r", "\u2028", "\u2029"), "\n"),
    **dict.fromkeys("\xa0\u2007\u2009\u202f\u3000\v", " "),
    **dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\xad\x1a", ""),
    "\u2212": "-",
}

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # It warns of undecodable characters when a file is empty.


def decoded(data: str | bytes, max_bytes: int) -> str:
    """The text, with "\\n" for every line end."""
    check_file_size(len(data), max_bytes)
    text = data if isinstance(data, str) else _decoded(unzipped(bytes(data), max_bytes))
    for odd, plain in _REPLACEMENTS.items():
        if odd[0] in text:
            text = text.replace(odd, plain)
    if "\0" in (text := text.rstrip("\0")):
        raise PatternError(say("This file is not text, so it is in no pattern format."))
    return as_shown(text)


def _decoded(data: bytes) -> str:
    for start, refusal in _NOT_TEXT.items():
        if data.startswith(start):
            raise PatternError(refusal)
    # The first encoding that fits is used: the kind of Unicode that the opening bytes show, then Windows-1252, then
    # Latin-1, which fits any bytes. Detectors that score a text by its letters misread patterns, which are not prose.
    return UnicodeDammit(data, user_encodings=[json.detect_encoding(data), "cp1252", "latin-1"]).unicode_markup or ""


def numbered_lines(
    text: str, start: int = 0, stop: int | None = None, together: re.Pattern[str] | None = None
) -> Iterator[tuple[int, str]]:
    """The lines from the offset `start`, with their numbers. A run of lines that matches `together` comes as one.

    Their count is limited, since a small gzip file can hold 64 million lines, which would take minutes to read.
    """
    number, stop = line_at(text, start), len(text) if stop is None else stop
    for _ in range(MAX_LINES):
        if start >= stop:
            return
        run = together and together.match(text, start, stop)
        end = run.end() - 1 if run else text.find("\n", start, stop)
        end = stop if end < 0 else end
        yield number, text[start:end]
        number, start = number + (run[0].count("\n") if run else 1), end + 1
    if start < stop:
        raise line_error(number, say("This passes the limit of {most} lines.", most=MAX_LINES))


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def sniff(pattern: re.Pattern[str], text: str, start: int = 0, stop: int | None = None) -> re.Match[str] | None:
    """The first match near `start`. A search holds the GIL, so it must not run through a whole large file."""
    near = pattern.search(text, start, start + SNIFFED_CHARACTERS if stop is None else stop)
    return near and pattern.match(text, near.start())


def outside_comments(pattern: re.Pattern[str], text: str, start: int = 0) -> re.Match[str] | None:
    """The first match near `start` that is not on a comment line."""
    stop = start + SNIFFED_CHARACTERS
    while match := sniff(pattern, text, start, stop):
        line_start = text.rfind("\n", start, match.start()) + 1 or start
        if not _COMMENT.match(text, line_start, match.start()):
            return match
        start = text.find("\n", match.start()) + 1 or len(text)
    return None


_COMMENT = re.compile(r"[ \t]*+[#!]")


def whole_number(text: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9]+", text):
        raise PatternError(say("{text} should be a whole number.", text=quoted(text)))
    if len(text.lstrip("+-")) > MAX_DIGITS:
        raise PatternError(say("A number is past the limit of {most} digits.", most=MAX_DIGITS))
    return int(text)
