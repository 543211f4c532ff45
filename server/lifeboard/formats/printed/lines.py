"""Finding boards that are printed a row to a line, among headings, comments, sizes, frames and numbering."""

import re
from itertools import pairwise

from lifeboard.errors import on_line
from lifeboard.formats.parsing.rows import Line, is_prose, skipped_text
from lifeboard.formats.parsing.text import numbered_lines, whole_number
from lifeboard.formats.pattern import Pattern
from lifeboard.formats.printed.block import Block, generation_in, within_limit
from lifeboard.formats.printed.cells import MAX_ROW_CHARACTERS
from lifeboard.formats.printed.signs import sign_of
from lifeboard.life.geometry import Size
from lifeboard.life.limits import check_size
from lifeboard.message import say

_BARS = str.maketrans(dict.fromkeys("│┃║[]", "|"))
_WORD = re.compile(r'[^\s,;"|]++')
_SHORT_HEADING = re.compile(r"!.*|[\])}]++;?|[^\w\n]*+[a-z] ?[=:] ?\d++\W*+|\d++:", re.IGNORECASE)
_DIVIDER = re.compile(r"#|[-=+_~*# \u2500-\u257f]{3,}+|[-:]++(?:[+|][-:]++)++\+?|\|(?: ?:?-{3,}+:? ?\|){2,}+")
_COUNTS = re.compile(r" *+([0-9]++)(?:(?: *+[,x×]|\s) *+([0-9]++))? *+(?:\t*+#\s*+[^\W\d_].*)?")
_ROW_NUMBER = re.compile(r"[\s|]*+(?i:row )?([0-9]{1,4}+)(?: ?: ?|[.)] | *+(?=\|)|[ ,;\t]|$)")
_FRAMES = r"(?!(\s++)\|.*\|\1$)\s*+\|(?P<row>.*)\|\s*+", r"\|(?P<row>.*)", r"(?P<row>.*)\|"
_QUOTES = r"\s*+[\"'](?P<row>[^\"']*+)[\"'][,;+ ]*+"


def blocks_in(text: str, notes: Pattern, size: Size | None = None) -> list[Block]:
    """The blocks between lines of words. Comments, and a warning of what was skipped, go to `notes`."""
    lines = list(numbered_lines(text))
    rows = {number: line.replace("][", "|").translate(_BARS) for number, line in lines if not _is_words(line)}
    if not size and (below := _below_stated_grid(rows)):
        lines = [line for line in lines if line[0] not in below]
        rows = {number: row for number, row in rows.items() if number not in below}
        notes.warnings.append(
            say("The grid ends at its stated size, so the text from line {line} on was skipped.", line=str(min(below)))
        )
    dividers = _dividers(rows)
    filled = [number for number, row in rows.items() if row.strip(" ") and number not in dividers]
    if not _has_board([rows[number] for number in filled]) and not (size and text.isspace() and " " in text):
        return []
    has_bars = any("|" in rows[number] for number in filled)
    following = {number: rows[after] for number, after in pairwise(filled)}
    after_next = dict(zip(filled, (rows[number] for number in filled[2:]), strict=False))
    blocks, skipped, count, second_count = [Block([])], [], 0, False
    for number, line in lines:
        block, row, bare = blocks[-1], rows.get(number), line.strip()
        if (row is None or number in dividers) and bare[0] in "#!":
            notes.note(bare[1:])
        elif number in dividers and has_bars:
            block.rows.append((number, ""))
        elif row is not None and not row.strip(" "):
            block.rows.append((number, row))
        elif second_count and row:
            second_count = False
        else:
            may_start = count >= (block.stated_size or (0, 0))[1] if block.stated_size else not count
            stated = row and may_start and _stated_size(number, row, following, after_next, size)
            is_numbering = row and not stated and _numbers_columns(row, following.get(number, ""), block, size)
            if row and not stated and not is_numbering and number not in dividers:
                block.rows.append((number, row))
                count += 1
                continue
            generation = generation_in(line)
            if (row is None and generation is None) or is_numbering:
                skipped.append((number, line))
            if generation is None and not count:
                generation = block.generation
            blocks.append(Block([], (number, bare), generation, stated or (None if count else block.stated_size)))
            count, second_count = 0, bool(stated and len(re.findall("[0-9]+", line.partition("#")[0])) == 1)
    notes.warnings += map(skipped_text, skipped[:1])
    blocks = within_limit(block for block in blocks if block.stated_size or any(row for _, row in block.rows))
    for block in blocks:
        _remove_row_numbers(block, notes, size)
        _remove_frame(block)
    return blocks


def _below_stated_grid(rows: dict[int, str]) -> set[int]:
    """The numbers of the lines that look like rows but lie below a complete grid whose size the text states.

    There are none if the next line is just like the grid's rows, since then the stated size may be the mistake.
    """
    filled = [(number, row) for number, row in rows.items() if row.strip()]
    if len(filled) < 3:
        return set()
    (number, first), (_, second), (_, third) = filled[:3]
    if not (stated := _stated_size(number, first, {number: second}, {number: third}, None)):
        return set()
    filled = filled[1 if (counts := _COUNTS.fullmatch(first)) and counts[2] else 2 :]
    for width, height in stated, stated[::-1]:
        if len(filled) > height and _is_grid(filled[:height], width):
            goes_on = filled[height][0] == filled[height - 1][0] + 1 and _is_grid(filled[: height + 1], width)
            return set() if goes_on else {number for number, _ in filled[height:]}
    return set()


def _is_grid(rows: list[Line], width: int) -> bool:
    signs = set[str]()
    for _, row in rows:
        words = _WORD.findall(row[:MAX_ROW_CHARACTERS])
        cells = words[0] if len(words) == 1 < width else words
        signs.update(cells)
        if len(cells) != width or len(signs) > 2:
            return False
    return True


def _is_words(line: str) -> bool:
    """Whether the line is a heading or prose. A row with one bad cell, such as #N/A, is not: it must be refused."""
    line = line[:500].strip()
    if _SHORT_HEADING.fullmatch(line) or generation_in(line) is not None:
        return True
    if not re.search(r"[^\W_oOxX01]", line) or _COUNTS.fullmatch(line):
        return False
    words = _WORD.findall(re.sub(r"(?i)^(?:row )?\d+(?: ?[:.)]? |[,;\t])", "", line.translate(_BARS)))
    count = sum(sign_of(word) in ("0", "1", "x", "X") for word in words)
    if count and 2 * count >= len(words) + (not re.search("[,;\t]", line)):
        return False
    letters = "".join(words)
    in_two_letters = len(set(letters)) <= 2 < len(letters) or re.fullmatch("[TF]+|[ALD]+", letters)
    return line[0] == "#" or (is_prose(letters) and not in_two_letters)


def _has_board(rows: list[str]) -> bool:
    """Whether the rows can be a board. A single row counts only if it is written in the usual signs for cells."""
    words = (word for row in rows for word in _WORD.findall(row[:500]))
    return len(rows) > 1 or any(
        sign_of(word) in ("0", "1") or not word.strip(".-01xXoO*#█■□⬛⬜\ufe0f") for word in words
    )


def _dividers(rows: dict[int, str]) -> set[int]:
    """The numbers of the lines that frame or separate boards.

    A line such as --- is a row instead, if the other rows use the same signs.
    """
    maybe = {number: row.strip() for number, row in rows.items() if _DIVIDER.fullmatch(row.strip())}
    others = [row for number, row in rows.items() if number not in maybe and not _COUNTS.fullmatch(row[:500])]
    signs, longest = set().union(*others), max(map(len, others), default=0)
    if not signs - {" "}:  # Rows of 0 and 1 can look like counts.
        signs = set().union(*(row for row in rows.values() if row.strip() and not row.strip("01 ,")))
        longest = max(map(len, rows.values()), default=0)
    known = signs | {" "} | ({"*"} if "." in signs else set())
    return {
        number
        for number, row in maybe.items()
        if "|" in signs
        or re.search("[\u2500-\u257f]{2}", row)
        or (len(signs - set(" " if " " in row else "")) > 1 and not known.issuperset(row))
        or (len(signs - {" "}) > 1 and len(row) > longest + 2)
    }


def _stated_size(
    number: int, row: str, following: dict[int, str], after_next: dict[int, str], size: Size | None
) -> Size | None:
    """The size that this line states, if any: rows and then columns, on one line or two.

    Above rows of digits, the numbers may be cells instead, so they must fit those rows.
    """
    counts, first = _COUNTS.fullmatch(row), following.get(number, "")
    height, width = counts.groups() if counts else (None, None)
    if height and not width and (counts := _COUNTS.fullmatch(first)) and not counts[2]:
        width, first = counts[1], after_next.get(number, "")
    if not (height and width and first):
        return None
    if re.match(r"[\s,;]*+(?:-?[0-9]|$)", first):
        cell_count = str(len(re.findall("[0-9]", first)))
        readings = [(width, height), (height, width)] if int(cell_count) > 3 else [(width, height)]
        fits = any(across == cell_count and (not size or down == str(size[1])) for across, down in readings)
        if (height + width).strip("01"):
            fits = fits or (not size and len(first.strip()) != len(row.strip()) and height[0] != "0")
        elif int(cell_count) <= 2:
            return None
        if not fits:
            return None
    with on_line(number):
        check_size(*(stated := (whole_number(width), whole_number(height))))
    return stated


def _numbers_columns(row: str, next_row: str, above: Block, size: Size | None) -> bool:
    """Whether the row is a heading that numbers the columns.

    A row with a program's marks may read 0 1 2 3 by chance.
    """
    may_be_cells = (above.rows and above.rows[-1][1]) or (size and row[0].isdigit() and next_row[:1].isdigit())
    return _counts_up(row) and not (may_be_cells and "4" not in row and not re.search(r"[^\d\s,-]", next_row))


def _counts_up(row: str) -> bool:
    words = _WORD.findall(row[:500].strip(" +"))
    words = list(words[0]) if len(words) == 1 else words[:50]
    if len(words) < 3 or words[0] not in ("0", "1"):
        return False
    return all(word in (str(number), str(number % 10)) for number, word in enumerate(words, int(words[0])))


def _remove_row_numbers(block: Block, notes: Pattern, size: Size | None) -> None:
    rows = [row for _, row in block.rows if row.strip(" ")]
    labels = [label for row in rows if (label := _ROW_NUMBER.match(row))]
    if not rows or len(labels) < len(rows):
        return
    numbers, rest = [int(label[1]) for label in labels], rows[0][labels[0].end() :]
    numbers = numbers[::-1] if numbers[0] > 1 else numbers
    counts_up = numbers[0] < 2 and all(after in (before + 1, numbers[0]) for before, after in pairwise(numbers))
    in_digits = sign_of(next(iter(_WORD.findall(rest[:500])), "0")) in ("0", "1", "2", "3", "-1") or "x" in rest.lower()
    fits_unnumbered = size and len(_WORD.findall(rows[0])) == size[0] and not _counts_up(block.heading[1])
    may_be_cells = in_digits and (max(numbers) < 2 or (max(numbers) < 4 and fits_unnumbered))
    if ":" in labels[0][0] or (counts_up and len(rows) > 1 and not may_be_cells):
        block.rows = [(number, _ROW_NUMBER.sub("", row, 1) or " " * bool(row)) for number, row in block.rows]
        block.is_framed = True
        if ":" not in labels[0][0] and not notes.warnings:
            notes.warnings.append(say("The first number of each row was taken for the row's number."))


def _remove_frame(block: Block) -> None:
    for frame in (_QUOTES, *_FRAMES):
        found: list[tuple[Line, re.Match[str] | None]] = [(line, re.fullmatch(frame, line[1])) for line in block.rows]
        if any(inner for _, inner in found) and all(inner or not row.strip() for (_, row), inner in found):
            block.rows, block.is_framed = [(line[0], inner["row"] if inner else "") for line, inner in found], True
            return
