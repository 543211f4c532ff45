"""Rows as a program writes them: `[[0,1,0],[0,0,1]]` in JSON or Python, and NumPy's and Java's spellings."""

import re

from lifeboard.errors import PatternError, quoted
from lifeboard.formats.parsing.rows import add_row, check_room
from lifeboard.formats.parsing.text import line_at, line_error, outside_comments, sniff
from lifeboard.formats.pattern import Pattern, WritableBoard, bounded_pattern, every_cell, spelt
from lifeboard.life.limits import MAX_SIDE
from lifeboard.life.quota import Quota

_VALUES = {
    spelling.format(word): value
    for value, words in enumerate((("0", "0.", "0.0", "false"), ("1", "1.", "1.0", "true")))
    for word in words
    for spelling in ("{}", '"{}"', "'{}'")
}
_GAP = r"(?:[\s,]++|(?:#|//)[^\n]{0,200}+){0,20}+"
_NESTED = re.compile(rf"(?:\[{_GAP}(?=[\[(])|\{{{_GAP}(?=\{{)|\({_GAP}(?=\(\s*+[01TF]))(?!\[ [A-Z]{{2}}[A-Z]*+ )")
_BARE = re.compile(r"^[ \t]*+(?=\[\s*+(?i:[01]|true|false)[\s,.\]])|\A\s*+(?=\[\s*+\])", re.MULTILINE)
_ROW = re.compile(rf"{_GAP}[\[({{]([^\[\](){{}}]*+)[\])}}]")
_CLOSE = re.compile(rf"{_GAP}([\])}}]?)")


def read(text: str, quota: Quota) -> Pattern | None:
    nested = outside_comments(_NESTED, text)
    opening = nested or sniff(_BARE, text)
    if not opening:
        return None
    rows: list[bytes] = []
    at, number = opening.end(), line_at(text, opening.end())
    while row := _ROW.match(text, at):
        number += text.count("\n", at, row.start(1))
        add_row(rows, number, _cells(row[1], number, len(rows) + 1))
        at, number = row.end(), number + row[1].count("\n")
    close = _CLOSE.match(text, at)
    if close and ((nested and not close[1]) or text.startswith(("[", "{"), close.end())):
        rest = text[close.end() : close.end() + 50].partition("\n")[0]
        if re.match(r"[\[({]\s*[\[({]", rest):
            raise line_error(line_at(text, close.end()), "These lists nest past the limit of two: a list of rows.")
        problem = f"{quoted(rest)} is not a whole row." if rest else "The list of rows is not closed."
        raise line_error(line_at(text, close.end()), problem)
    if not rows or not rows[0]:
        raise PatternError("This board is empty: it needs at least one row and one column.")
    pattern = bounded_pattern("json", rows, quota)
    if another := outside_comments(_NESTED, text, at) or sniff(_BARE, text, at):
        pattern.warnings.append(f"Only the first board was opened. Another is on line {line_at(text, another.end())}.")
    return pattern


def _cells(row: str, number: int, row_number: int) -> bytes:
    if re.search(r"(?:^|,)\s*+,", row):
        raise line_error(number, f"Row {row_number} has a comma with no cell before it.")
    words = row.lower().replace(",", " ").split(maxsplit=MAX_SIDE)
    check_room(row_number, len(words), number)
    try:
        return bytes(map(_VALUES.__getitem__, words))
    except KeyError as error:
        raise line_error(number, f"Row {row_number} holds {quoted(error.args[0])}, but a cell is 0 or 1.") from None


def write(board: WritableBoard) -> str:
    return "[[" + "],[".join(spelt(every_cell(board.engine), "0", "1", ",")) + "]]\n"
