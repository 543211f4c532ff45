"""Life 1.05: blocks of `.` and `*`, each placed by a `#P x y` line."""

import re

from lifeboard.errors import PatternError, line_error, on_line, quoted
from lifeboard.formats.parsing.drawing import Drawing
from lifeboard.formats.parsing.parts import Parts, as_lines, extent_of, spelt_rows
from lifeboard.formats.parsing.rows import is_prose
from lifeboard.formats.parsing.rule_text import take_rule
from lifeboard.formats.parsing.text import numbered_lines, sniff, whole_number
from lifeboard.formats.pattern import Pattern, WritableBoard, notes_of
from lifeboard.life.quota import Quota
from lifeboard.message import say

_HEADER = re.compile(r"#[ \t]*+life[ \t]*+1\.05", re.IGNORECASE)
_PLACED_BLOCK = re.compile(r"^[ \t]*+#[pP][ \t]++[-+0-9][^\n]*+\n[ \t]*+[.*]++[ \t]*+$", re.MULTILINE)


def read(text: str, quota: Quota) -> Pattern | None:
    header = sniff(_HEADER, text)
    if not header and not sniff(_PLACED_BLOCK, text):
        return None
    pattern, drawing = Pattern("life105"), Drawing("*Oo")
    x = y = 0
    prose = None
    for number, line in numbered_lines(text, header.end() if header else text.find("#")):
        line = line.strip()
        kind, rest = line[:2].upper(), line[2:].strip()
        stray = None if kind[:1] == "#" else re.search(r"[^.*Oo]", line)
        if stray and is_prose(line):
            prose = prose or number
            continue
        if stray:
            raise line_error(
                number, say("{text} is not a cell. Write '.' for dead and '*' for alive.", text=quoted(stray[0]))
            )
        if prose and line:
            raise line_error(
                prose, say("This is not a row, but more of the pattern follows on line {line}.", line=str(number))
            )
        with on_line(number):
            if kind == "#P":
                x, y = _position(rest)
            elif kind == "#R":
                take_rule(pattern, rest)
            elif kind == "#N":
                pattern.name(rest)
            elif kind[:1] == "#":
                pattern.note(rest)
            elif line:
                drawing.add(line, x, y)
                y += 1
    if prose:
        pattern.warnings.append(say("The text from line {line} on was skipped.", line=str(prose)))
    pattern.cells = drawing.cells(quota)
    return pattern


def _position(text: str) -> tuple[int, int]:
    numbers = text.replace(",", " ").split(maxsplit=2) or ["0", "0"]
    if len(numbers) != 2:
        raise PatternError(say("#P takes an x and a y, not {text}.", text=quoted(text)))
    return whole_number(numbers[0]), whole_number(numbers[1])


def write(board: WritableBoard) -> Parts[str]:
    rect, rule = extent_of(board.engine), re.sub(r"^B(\d*)/S(\d*)$", r"\2/\1", str(board.rule))
    lines = ["#Life 1.05", *(f"#D {note}" for note in notes_of(board.about)), f"#R {rule}", f"#P {rect.x} {rect.y}"]
    return as_lines(lines, ((done, row.rstrip(".") or ".") for done, row in spelt_rows(board.engine, ".", "*")))
