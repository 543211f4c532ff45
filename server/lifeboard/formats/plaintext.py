"""Plaintext, or `.cells`: rows of `.` and `O`, with `!` before a comment. An empty line is a dead row."""

import re

from lifeboard.errors import quoted
from lifeboard.formats.parsing.drawing import Drawing
from lifeboard.formats.parsing.rows import amid_prose
from lifeboard.formats.parsing.text import line_error, numbered_lines, sniff
from lifeboard.formats.pattern import Pattern, WritableBoard, every_cell, notes_of, spelt
from lifeboard.life.geometry import Rect
from lifeboard.life.quota import Quota

_SPACED = re.compile(r"\S(?:[ \t]\S)++")
_ROW = r"[ \t]*+[.…{alive}][.…{alive} \t]*+"
_SIGN = re.compile(rf"^[ \t]*+(?:![ \t]*+(?i:name):|(?![Xx \t]++$){_ROW.format(alive='Oo*Xx')}$)", re.MULTILINE)
# A row that has both, or nothing but rows of one or the other.
_HASH_SIGN = re.compile(
    r"^[ \t]*+(?=[.#]*?(?:\.#|#\.))[.#]++[ \t]*+$|\A(?=[^#]*+#)(?=[^.]*+\.)[.#\s]++\Z", re.MULTILINE
)
_DOTTED_ROW = re.compile(r"^[Oo*Xx# \t]*+[.…][.…Oo*Xx# \t]*+$", re.MULTILINE)


def read(text: str, quota: Quota) -> Pattern | None:
    in_hashes = sniff(_HASH_SIGN, text)  # Puzzle sites and textbooks draw live cells so.
    if not in_hashes and not sniff(_SIGN, text):
        return None
    alive = "Oo*Xx#" if in_hashes else "Oo*Xx"
    is_row, find_stray = re.compile(_ROW.format(alive=alive)).fullmatch, re.compile(f"[^.{alive}]").search
    pattern, drawing = Pattern("cells"), Drawing(alive)
    width = height = 0
    has_dots, letters = sniff(_DOTTED_ROW, text), set()
    for number, line in amid_prose(numbered_lines(text), is_row, "!#", pattern):
        row = line.strip().replace("…", "...")  # Word processors turn three dots into one character.
        if not has_dots and " " in line.rstrip():
            raise line_error(number, "Blanks may be meant as dead cells here. Write '.' for them.")
        if not has_dots:
            letters |= set(row.lower())
            if letters >= {"o", "x"}:
                raise line_error(number, "Either O or X may be meant as dead here. Write '.' for dead cells.")
        if _SPACED.fullmatch(row):
            row = row[::2]
        if stray := find_stray(row):
            raise line_error(number, f"{quoted(stray[0])} is not a cell. Write '.' for dead and 'O' for alive.")
        drawing.add(row, 0, height)
        width, height = max(width, len(row)), height + 1
    pattern.cells, pattern.rect = drawing.cells(quota), Rect(0, 0, width, height) if width else None
    return pattern


def write(board: WritableBoard) -> str:
    notes = [f"!{note}" for note in notes_of(board.about)]
    return "\n".join([*notes, *spelt(every_cell(board.engine), ".", "O"), ""])
