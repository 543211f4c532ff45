"""Splitting rows into cells. One way of splitting holds for a whole text."""

import csv
import re
from collections.abc import Sequence

from lifeboard.errors import line_error, quoted
from lifeboard.formats.parsing.rows import Line, check_room
from lifeboard.formats.printed.block import Block
from lifeboard.formats.printed.signs import BLANK, is_faint, sign_of
from lifeboard.life.geometry import Size
from lifeboard.life.limits import MAX_SIDE
from lifeboard.message import Message, say

MAX_ROW_CHARACTERS = 32 * MAX_SIDE
MAX_SIGNS = 250

_WORD = re.compile(r"'[^']{1,9}'|\"[^\"]{1,9}\"|\S+")


class Splitter(dict[str, int]):
    """Splits rows into cells. As a dict, it maps each spelling of a cell that it has met to an index into `signs`."""

    def __init__(self, blocks: list[Block], size: Size | None, warnings: list[Message]) -> None:
        self.signs, self.first_lines, self._number = [BLANK], [0], 0
        for block in blocks:
            for number, row in block.rows:
                check_room(0, len(row) * (len(row) > MAX_ROW_CHARACTERS), number)
            block.rows = [(number, row.replace("\ufe0f", "").replace("\ufe0e", "")) for number, row in block.rows]
        rows = [row for block in blocks for _, row in block.rows if row.strip()]
        self.separator = _separator(rows, blocks[0].is_list)
        self.has_blanks = self.separator in ("", " ") and not blocks[0].is_list and _has_blanks(rows)
        self._columns = slice(None)
        if self.has_blanks:
            self.separator, self._columns = "", _columns(rows, size, blocks[0].is_framed)
            if self._columns.step == 2 and not size:
                warnings.append(say("Every second column is blank, and was taken for the space between cells."))
        bare = rows if self.has_blanks else [row.strip() for row in rows]
        if not self.separator and bare and all(_is_doubled(row.rstrip()) for row in bare):
            if size and max(map(len, bare)) > size[0]:
                self._columns = slice(None, None, 2)
            elif not size and not all(map(str.isascii, bare)):
                warnings.append(say("Every sign is doubled. Each pair was taken for two cells."))

    def cells(self, line: Line) -> bytes:
        self._number, row = line
        words: Sequence[str]
        if not self.separator:
            words = (row if self.has_blanks else row.strip())[self._columns]
        elif self.separator == " ":
            words = _WORD.findall(row) if "'" in row or '"' in row else row.split()
        elif '"' in row:
            try:
                words = next(csv.reader([row.replace("\n", " ")], delimiter=self.separator, skipinitialspace=True))
            except csv.Error:
                raise line_error(self._number, say("This line is not a spreadsheet's row.")) from None
        else:
            words = row.split(self.separator) if row else []
        return bytes(map(self.__getitem__, words))

    def __missing__(self, word: str) -> int:
        sign = sign_of(word)
        if sign is None or len(self.signs) > MAX_SIGNS:
            raise line_error(
                self._number, say("{text} is not a cell. Write 0 for dead and 1 for alive.", text=quoted(word.strip()))
            )
        if sign not in self.signs:
            self.signs.append(sign)
            self.first_lines.append(self._number)
        self[word] = self.signs.index(sign)
        return self[word]


def _separator(rows: list[str], is_list: bool) -> str:
    for separator in "," if is_list else "|\t;,":
        if any(separator in row.strip() for row in rows):
            return separator
    if is_list:
        return " "
    words = {row.strip() for row in rows}
    if any("\t" in row for row in rows) and all(
        sign_of(word) in (word, "0", "1") and not word[1:].isdigit() for word in words
    ):
        return "\t"
    is_word = (len(word) > 2 and not word.isdigit() and sign_of(word) for word in words)
    return " " if any(" " in word for word in words) or all(is_word) else ""


def _has_blanks(rows: list[str]) -> bool:
    """Whether blanks are the dead cells.

    If the only sign is 1, or one that usually means dead, the blanks may just separate cells. They count as cells only
    if their spacing is uneven.
    """
    signs = set().union(*rows) - {" "}
    if len(signs) == 1 and (is_faint(*signs) or signs == {"1"}):
        return (
            len({len(row) - len(row.lstrip()) for row in rows}) > 1
            or len({row.strip() for row in rows if "  " in row.strip()}) > 1
        )
    return len(signs) < 2


def _columns(rows: list[str], size: Size | None, is_framed: bool) -> slice:
    """Which characters of a row are cells, where a blank may be a dead cell or the space between two cells."""
    longest = max(map(len, rows), default=0)
    for start in (0, 1):
        if rows and not any(row[1 - start :: 2].strip() for row in rows):
            has_neighbours = any(re.search(r"\S \S", row) for row in rows)
            if (
                (longest > size[0] + 2 * is_framed or (longest < size[0] and has_neighbours))
                if size
                else has_neighbours
            ):
                return slice(start, None, 2)
    return slice(1, -1) if size and is_framed and longest == size[0] + 2 else slice(None)


def _is_doubled(row: str) -> bool:
    return row[::2] == row[1::2]
