"""Plaintext, or `.cells`: rows of `.` and `O`, with `!` before a comment. An empty line is a dead row."""

import re
from itertools import groupby

from lifeboard.errors import PatternError
from lifeboard.formats.parsing.drawing import Drawing
from lifeboard.formats.parsing.parts import Parts, as_lines, spelt_rows
from lifeboard.formats.parsing.rows import amid_prose
from lifeboard.formats.parsing.text import numbered_lines, sniff
from lifeboard.formats.pattern import Pattern, WritableBoard, notes_of
from lifeboard.life.geometry import Rect
from lifeboard.life.quota import Quota

_SPACED = re.compile(r"\S(?:[ \t]\S)++")
_ROW = r"[ \t]*+[.…{alive}][.…{alive} \t]*+"
_SIGN = re.compile(rf"^[ \t]*+(?:![ \t]*+(?i:name):|(?![Xx \t]++$){_ROW.format(alive='Oo*Xx')}$)", re.MULTILINE)
# Matches a row that has both "." and "#", or a text that has both and nothing else.
_HASH_SIGN = re.compile(
    r"^[ \t]*+(?=[.# ]*?(?:\. ?#|# ?\.))[.# ]++\t*+$|\A(?=[^#]*+#)(?=[^.]*+\.)[.#\s]++\Z", re.MULTILINE
)
_UNDOTTED_ROW = re.compile(r"^#[# ]++$", re.MULTILINE)


def read(text: str, quota: Quota) -> Pattern | None:
    """Returns None for malformed rows, so that the reader of printed boards can open them or say what is wrong."""
    in_hashes = sniff(_HASH_SIGN, text)  # Puzzle sites and textbooks draw live cells so.
    if not in_hashes and not sniff(_SIGN, text):
        return None
    alive = "Oo*Xx#" if in_hashes else "Oo*Xx"
    pattern, drawing = Pattern("cells"), Drawing(alive)
    is_row = re.compile(_ROW.format(alive=alive)).fullmatch
    try:  # Word processors turn three dots into one character.
        rows = [
            line.rstrip().replace("…", "...") for _, line in amid_prose(numbered_lines(text), is_row, "!#", pattern)
        ]
    except PatternError:
        return None
    signs = set().union(*rows)
    if "." not in signs and (len(signs) > 1 or (signs and sniff(_UNDOTTED_ROW, text))):
        return None
    rows = [row[::2] if _SPACED.fullmatch(row) else row for row in map(str.lstrip, rows)]
    if any(row.strip(f".{alive}") for row in rows) or (_are_boards(rows) and not text.lstrip().startswith("!")):
        return None
    for y, row in enumerate(rows):
        drawing.add(row, 0, y)
    width = max(map(len, rows), default=0)
    pattern.cells, pattern.rect = drawing.cells(quota), Rect(0, 0, width, len(rows)) if width else None
    return pattern


def _are_boards(rows: list[str]) -> bool:
    """Whether empty lines divide the rows into several boards of one size.

    In one pattern whose rows are padded with dots, a dead row would be dots too, and not empty.
    """
    heights = [len(list(part)) for is_filled, part in groupby(rows, bool) if is_filled]
    are_alike = len(heights) > 1 and len(set(heights)) == len(set(map(len, filter(None, rows)))) == 1
    return are_alike and heights[0] > 2 and any(row.endswith(".") for row in rows)


def write(board: WritableBoard) -> Parts[str]:
    return as_lines([f"!{note}" for note in notes_of(board.about)], spelt_rows(board.engine, ".", "O"))
