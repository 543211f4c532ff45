"""Life 1.06: one live cell a line, as `x y`."""

import re
from array import array
from collections.abc import Iterator

import numpy as np

from lifeboard.errors import line_error, on_line, quoted
from lifeboard.formats.parsing.parts import Parts, listed
from lifeboard.formats.parsing.rows import Line, amid_prose
from lifeboard.formats.parsing.rule_text import take_rule
from lifeboard.formats.parsing.text import numbered_lines, sniff
from lifeboard.formats.pattern import Pattern, WritableBoard
from lifeboard.life.limits import MAX_COORDINATE, check_coordinates
from lifeboard.life.quota import Quota
from lifeboard.message import say

LINES_AT_ONCE = 2**14

_HEADER = re.compile(r"#[ \t]*+life[ \t]*+1\.06", re.IGNORECASE)
_CELL = re.compile(r"\s*+([+-]?[0-9]{1,101})[\s,;]++([+-]?[0-9]{1,101})\s*+")
_PLAIN_CELLS = re.compile(rf"(?:[ \t]*+-?[0-9]{{1,18}}+[ \t]++-?[0-9]{{1,18}}+[ \t]*+\n){{2,{LINES_AT_ONCE}}}")
"""A run of lines that need no checks, and so can be read in bulk."""
_RULE = re.compile(r"^[ \t]*+#[rR][ \t]++(.*)", re.MULTILINE)


def read(text: str, quota: Quota) -> Pattern | None:
    header = sniff(_HEADER, text)
    if not header:
        return None
    pattern, numbers = Pattern("life106"), array("q")

    def without_remarks() -> Iterator[Line]:
        for number, line in numbered_lines(text, header.end(), together=_PLAIN_CELLS):
            if "#" in line and (rule := _RULE.match(line)):
                with on_line(number):
                    take_rule(pattern, rule[1])
            else:
                yield number, re.sub(r"#[CDN]\b", "#", line, count=1) if "#" in line else line

    for number, line in amid_prose(without_remarks(), lambda line: "\n" in line or _CELL.fullmatch(line), "#", pattern):
        if "\n" in line:
            numbers.frombytes(np.fromstring(line, np.int64, sep=" ").tobytes())
        elif cell := _CELL.fullmatch(line):
            x, y = int(cell[1]), int(cell[2])
            if max(abs(x), abs(y)) > MAX_COORDINATE:
                with on_line(number):
                    check_coordinates(x, y)
            numbers.extend((x, y))
        elif line.strip():
            raise line_error(
                number, say("{text} is not a cell. Write its x and y, such as -3 12.", text=quoted(line.strip()))
            )
    quota.check_listable(len(numbers) // 2)
    pattern.cells = np.frombuffer(numbers, np.int64).reshape(-1, 2)
    return pattern


def write(board: WritableBoard) -> Parts[str]:
    from lifeboard.formats.parsing import pair_lines  # It imports Numba, which is slow.

    yield 0, "#Life 1.06\n"
    for done, cells, _ in listed(board.engine):
        text = np.empty(len(cells) * pair_lines.LONGEST_LINE, np.uint8)
        yield done, text[pair_lines.spell(cells, text) :].tobytes().decode()
