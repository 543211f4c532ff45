"""From blocks of rows to rectangles of cells."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lifeboard.errors import line_error, quoted
from lifeboard.formats.parsing.rows import check_room
from lifeboard.formats.printed.block import Block, within_limit
from lifeboard.formats.printed.cells import Splitter
from lifeboard.formats.printed.signs import ALIVE, WHOLE_NUMBER, dead_among, is_faint
from lifeboard.life.geometry import Pixels, Size
from lifeboard.life.quota import Quota
from lifeboard.message import Message, all_of, say, say_count

Row = tuple[int, bytes]
"""A line's number, and its cells as indexes into the splitter's signs, where 0 is a blank."""


class PrintedBoard(NamedTuple):
    rows: Pixels
    """Each cell, at [y, x], is an index into `signs`."""
    signs: tuple[str, ...]
    """The signs that the whole text uses: at most two, unless all are whole numbers. A blank is "", and true is "1"."""
    dead: int | None
    """The dead sign's index. It is len(signs) if all cells are alive, and None if either could be dead."""
    generation: int | None
    warnings: list[Message]


class Printout:
    """The boards of one text, and the lines on which they start."""

    def __init__(self, blocks: list[Block], warnings: list[Message], quota: Quota, size: Size | None = None) -> None:
        self._size, self._quota, self._warnings, self._padding = size, quota, warnings, 0
        self.splitter = splitter = Splitter(blocks, size, warnings)
        split = [(block, [(line[0], splitter.cells(line)) for line in block.rows]) for block in blocks]
        written = splitter.signs[1:]
        self._blank_is_dead = splitter.has_blanks or _are_alive(written)
        meanings = self._meanings([row for _, rows in split for _, row in rows])
        parts = within_limit((block, part) for block, rows in split for part in self._parts(block, rows))
        for (before, above), (block, below) in pairwise(parts):
            is_marked = block.stated_size or (block is not before and (block.is_list or block.generation is not None))
            if min(len(above), len(below)) == 1 and not is_marked and not (size and size[1] == 1):
                number, heading = block.heading if block is not before else (above[-1][0] + 1, "")
                raise line_error(
                    number,
                    say(
                        "{text} is not a row, but more rows follow on line {line}.",
                        text=quoted(heading),
                        line=str(below[0][0]),
                    )
                    if heading
                    else say("This row is empty, but more rows follow on line {line}.", line=str(below[0][0])),
                )
        self.lines = [block.heading[0] if block.stated_size else part[0][0] for block, part in parts]
        rectangles = [self._rectangle(block, part) for block, part in parts]
        has_blank = not all(pixels.all() for pixels in rectangles)
        signs = tuple(dict.fromkeys(meanings[not (has_blank and self._blank_is_dead) :]))
        dead = dead_among(signs)
        if has_blank and not self._blank_is_dead and dead in (None, len(signs)):
            raise line_error(
                self.lines[0], say("Some cells here are empty, and it is not clear which sign means dead.")
            )
        indexes = np.array([signs.index(sign) if sign in signs else dead or 0 for sign in meanings], np.uint8)
        self.boards = [
            PrintedBoard(indexes[pixels], signs, dead, None if block is before else block.generation, warnings)
            for pixels, (before, block) in zip(
                rectangles, pairwise([None, *(block for block, _ in parts)]), strict=True
            )
            if block
        ]

    def _meanings(self, rows: list[bytes]) -> list[str]:
        """The splitter's signs, with the usual signs for a live cell merged into one. A third sign is refused."""
        signs = self.splitter.signs
        are_alike = len(signs) > 2 and self._blank_is_dead
        if (len(signs) <= 3 and not are_alike) or all(map(WHOLE_NUMBER.fullmatch, signs[1:])):
            return signs
        alive = [sign for sign in signs if sign in ALIVE]
        if are_alike or (len(signs) - len(alive) == 2 and any(map(is_faint, signs[1:]))):
            self._warn(say("{signs} were all taken as alive.", signs=all_of(map(quoted, alive))))
            return [alive[0] if sign in ALIVE else sign for sign in signs]
        cells = b"".join(rows)
        first, second, *_, rarest = sorted(range(1, len(signs)), key=lambda index: -cells.count(index))
        usual = all_of([quoted(signs[first]), quoted(signs[second])])
        raise line_error(
            self.splitter.first_lines[rarest],
            say("{text} is a third sign, beside {signs}.", text=quoted(signs[rarest]), signs=usual),
        )

    def _parts(self, block: Block, rows: list[Row]) -> Iterator[list[Row]]:
        """The rows of each board in a block."""
        filled = [at for at, (_, row) in enumerate(rows) if row and (self._blank_is_dead or row.strip(b"\0"))]
        lengths, has_blank = {len(rows[at][1]) for at in filled}, any(0 in rows[at][1] for at in filled)
        if block.stated_size and (lengths, len(filled)) == ({block.stated_size[1]}, block.stated_size[0]):
            block.stated_size = block.stated_size[::-1]  # The text states the width first.
        width, height = block.stated_size or self._size or (0, 0)
        is_whole = len(lengths) == 1 and (not has_blank or any(rows[at][1][-1] == 0 for at in filled))
        if self.splitter.separator and not self._size:
            is_whole = not has_blank
        is_whole = is_whole and (has_blank or bool(self.splitter.separator))
        is_whole = is_whole or block.is_framed or bool(block.stated_size and not has_blank)
        if self._blank_is_dead and filled and not is_whole:
            # The blanks at the ends of the lines are gone, so an empty line may be a row.
            if not height:
                yield rows[filled[0] : filled[-1] + 1]
                return
            rows = rows[max(0, filled[-1] + 1 - height) if filled[-1] - filled[0] < height else 0 : filled[-1] + 1]
            stride = height + (not any(row for _, row in rows[height :: height + 1]))
            for start in range(0, len(rows), stride):
                part = rows[start : start + height]
                self._count_padding(width * (height - len(part)))
                yield part + [(part[-1][0], bytes(width))] * (height - len(part))
        elif block.stated_size:
            _check_stated_size([rows[at] for at in filled], block.heading[0], width, height, self._blank_is_dead)
            yield [rows[at] for at in filled]
        elif filled:
            spacing = min((after - at for at, after in pairwise(filled)), default=1)
            starts = [0, *(index for index in range(1, len(filled)) if filled[index] - filled[index - 1] > spacing)]
            for start, stop in pairwise([*starts, len(filled)]):
                is_wider = len(rows[filled[start]][1].rstrip(b"\0")) > width
                stride = height if height and (stop - start) % height == 0 and not is_wider else stop - start
                yield from ([rows[at] for at in filled[top : top + stride]] for top in range(start, stop, stride))

    def _rectangle(self, block: Block, rows: list[Row]) -> Pixels:
        width, _ = block.stated_size or self._size or (0, 0)
        longest = max(len(row) for _, row in rows)
        if (
            self._blank_is_dead
            and (self.splitter.has_blanks or any(0 in row or not row for _, row in rows))
            and not block.is_list
        ):
            width = max(width or longest, *(len(row.rstrip(b"\0")) for _, row in rows))
            self._count_padding(sum(max(0, width - len(row)) for _, row in rows))
            if short := [number for number, row in rows if not row or (len(row) < width and not self._size)]:
                self._warn(say("Empty cells, as on line {line}, were taken as dead.", line=str(short[0])))
            rows = [(number, row[:width].ljust(width, b"\0")) for number, row in rows]
        elif not self._blank_is_dead and (gapped := [number for number, row in rows if 0 in row]):
            if block.is_list:
                raise line_error(gapped[0], say("This row has a comma with no cell before it."))
            left = min(len(row) - len(row.lstrip(b"\0")) for _, row in rows)
            right = max(len(row.rstrip(b"\0")) for _, row in rows)
            if longest != width and right - left < longest:
                rows = [(number, row[left:right]) for number, row in rows]
                self._warn(
                    say("Columns of empty cells at the sides were left out. Fill them with 0 if they are cells.")
                )
            if gapped := [number for number, row in rows if 0 in row]:
                self._warn(say("Empty cells, as on line {line}, were taken as dead.", line=str(gapped[0])))
        width = len(rows[0][1])
        for count, (number, row) in enumerate(rows, 1):
            check_room(count, len(row), number)
            if len(row) != width:
                raise line_error(
                    number,
                    say_count(
                        "Row {row} has {count} cell, but the rows above have {width}.",
                        "Row {row} has {count} cells, but the rows above have {width}.",
                        len(row),
                        row=count,
                        width=width,
                    ),
                )
        return np.frombuffer(b"".join(row for _, row in rows), np.uint8).reshape(len(rows), width)

    def _count_padding(self, cell_count: int) -> None:
        """A few characters can stand for a great many blank cells."""
        self._padding += cell_count
        self._quota.check_listable(self._padding)

    def _warn(self, warning: Message) -> None:
        if not any(warning.id == earlier.id for earlier in self._warnings):
            self._warnings.append(warning)


def _are_alive(signs: list[str]) -> bool:
    """Whether none of the signs can be the dead one, as in a sheet that leaves its dead cells empty."""
    return set(signs) <= {"1", "x", "X"} or (len(signs) == 1 and not is_faint(signs[0]))


def _check_stated_size(rows: list[Row], size_line: int, width: int, height: int, has_blanks: bool) -> None:
    for count, (number, row) in enumerate(rows, 1):
        if count > height:
            raise line_error(
                number,
                say_count(
                    "This is row {row}, but the grid says that it has {count} row.",
                    "This is row {row}, but the grid says that it has {count} rows.",
                    height,
                    row=count,
                ),
            )
        if len(row) != width and len(row.rstrip(b"\0")) != width and not (has_blanks and 0 in row):
            raise line_error(
                number,
                say_count(
                    "This row has {count} cell, but the grid says {width}.",
                    "This row has {count} cells, but the grid says {width}.",
                    len(row),
                    width=width,
                ),
            )
    if len(rows) < height:
        raise line_error(
            size_line,
            say_count(
                "The grid says {count} row, but it has {found}.",
                "The grid says {count} rows, but it has {found}.",
                height,
                found=len(rows),
            ),
        )
