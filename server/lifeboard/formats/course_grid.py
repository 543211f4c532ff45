"""The boards of programming courses: the counts of rows and then columns, and then the rows.

Stanford's CS106B draws them in `X` and `-`, Rutgers' CS112 in `true` and `false`, and the coding kata
in `*` and `.` under a line such as `Generation 3:`.
"""

import re
from itertools import islice

from lifeboard.errors import PatternError, quoted
from lifeboard.formats.parsing.rows import amid_prose, check_length
from lifeboard.formats.parsing.text import line_at, line_error, numbered_lines, on_line, sniff, whole_number
from lifeboard.formats.pattern import Pattern, WritableBoard, bounded_pattern, every_cell, spelt
from lifeboard.life.limits import check_generation, check_size
from lifeboard.life.quota import Quota

_SKIPPED = r"(?:\s++|#[^\n]*+)*+"
_HEADER = re.compile(
    r"^[ \t]*+(?:generation[ \t]*+(?P<generation>[0-9]++):?\s*+)?"
    rf"(?P<rows>[0-9]++)(?:[ \t]*+[,x×]|(?=\s)){_SKIPPED}(?P<columns>[0-9]++)(?=[ \t]*+(?:#|$))"
    rf"(?={_SKIPPED}(?P<first>[^\n]*+))",
    re.IGNORECASE | re.MULTILINE,
)
_LETTERS = dict.fromkeys("-.0", 0) | dict.fromkeys("x*o1", 1)
_WORDS = _LETTERS | {"false": 0, "true": 1}
_ROW = re.compile(r"(?:[-.0x*o1\s,]++|true|false)++", re.IGNORECASE)


def read(text: str, quota: Quota) -> Pattern | None:
    header = sniff(_HEADER, text)
    if not header or not _is_course_grid(header):
        return None
    with on_line(line_at(text, header.start("rows"))):
        height, width = whole_number(header["rows"]), whole_number(header["columns"])
        check_size(width, height)
        generation = whole_number(header["generation"] or "0")
        check_generation(generation)

    notes, rows = Pattern("grid"), []
    for _, line in numbered_lines(text, 0, header.start()):
        if line.lstrip().startswith("#"):
            notes.note(line.lstrip()[1:])
    following = sniff(_HEADER, text, header.end())
    stop = following.start() if following and _is_course_grid(following) else None
    lines = amid_prose(numbered_lines(text, header.end(), stop), _ROW.fullmatch, "#", notes)
    for number, line in islice(((number, line) for number, line in lines if line.strip()), height + 1):
        rows.append(_cells(line, number, width))
        if len(rows) > height:
            raise line_error(number, f"This is row {len(rows)}, but the grid says that it has {height} rows.")
        if len(rows[-1]) != width:
            hint = " The count of rows comes first." if len(rows[-1]) == height else ""
            raise line_error(number, f"This row has {len(rows[-1])} cells, but the grid says {width} columns.{hint}")
    if len(rows) < height:
        raise PatternError(
            f"Line {line_at(text, header.start('rows'))} says {height} rows, but only {len(rows)} follow."
        )

    first = header["first"].lower()
    pattern = bounded_pattern("kata" if header["generation"] else "booleans" if "e" in first else "grid", rows, quota)
    pattern.about, pattern.warnings, pattern.script = notes.about, notes.warnings, notes.script
    pattern.generation = generation
    if stop is not None:
        pattern.warnings.append(f"Only the first grid was opened. Another starts on line {line_at(text, stop)}.")
    return pattern


def _is_course_grid(header: re.Match[str]) -> bool:
    """Rows of 0 and 1 can look like counts: `10` above `11`, say. They are counts only above other cells."""
    only_bits = not (header["rows"] + header["columns"]).strip("01")
    first = header["first"].strip().lower()
    if not first or first[0] not in "-.x*otf01" or (re.fullmatch(r"-?\d+[\s,]+-?\d+", first) and first.strip("01 ,")):
        return False
    if only_bits and first[0] in "01" and not header["generation"]:
        cell_count = first.count("0") + first.count("1")
        return cell_count > 2 and header["columns"] == str(cell_count)
    return True


def _cells(line: str, number: int, width: int) -> bytes:
    check_length(line, number)
    line = line.lower().replace(",", " ")
    words = line.split(maxsplit=width) if "e" in line else "".join(line.split())
    try:
        return bytes(map(_WORDS.__getitem__, words))
    except KeyError as error:
        problem = f"{quoted(error.args[0])} is not a cell in a row of {width}. Write X or -, or true or false."
        raise line_error(number, problem) from None


def write(board: WritableBoard, dead: str = "-", alive: str = "X", between: str = "") -> str:
    pixels = every_cell(board.engine)
    return "\n".join([*map(str, pixels.shape), *spelt(pixels, dead, alive, between), ""])


def write_kata(board: WritableBoard) -> str:
    return f"Generation {board.generation}:\n" + write(board, ".", "*").replace("\n", " ", 1)
