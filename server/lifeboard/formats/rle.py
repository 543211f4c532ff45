"""Run-length encoding: `x = 3, y = 3, rule = B3/S23` and then `bo$2bo$3o!`.

The body's kernels are imported only when needed, because Numba is slow to import.
"""

import re
import textwrap
from functools import partial
from itertools import chain

import numpy as np

from lifeboard.errors import PatternError, line_error, on_line, quoted
from lifeboard.formats.parsing.parts import Parts, extent_of, listed
from lifeboard.formats.parsing.rule_text import STRAY_RULE, golly_rect, rule_text, take_rule
from lifeboard.formats.parsing.text import line_at, numbered_lines, outside_comments, sniff, whole_number
from lifeboard.formats.parsing.viewer_script import script_lines, take_annotations
from lifeboard.formats.pattern import (
    LONGEST_WRITTEN_LINE,
    MAX_COMMENT_CHARACTERS,
    Pattern,
    WritableBoard,
    as_prose,
)
from lifeboard.formats.states.rule_files import table_to_append
from lifeboard.life.geometry import Rect
from lifeboard.life.limits import MAX_LISTED_CELLS, check_coordinates, check_generation
from lifeboard.life.quota import Quota
from lifeboard.life.rules.lookup import FindTable, no_tables
from lifeboard.message import in_turn, say

_HEADER = re.compile(
    r"[xX](?<![a-zA-Z0-9]{2})[ \t]*+=[ \t]*+(?P<width>-?\d++)[,;\s]*+[yY][ \t]*+=[ \t]*+(?P<height>-?\d++)[,; \t]*+"
    r"(?:\s*+(?i:rule)[ \t]*+[=:][ \t]*+(?P<rule>.*))?"
)
_BODY_AFTER_RULE = re.compile(r"[ \t](?=[0-9bo.A-Fp-y$]*+!|[0-9b.]*+[o$][0-9bo$.A-F]*+(?:[! \t]|$))")
_HEADER_LINE = re.compile(rf"^[ \t]*+{_HEADER.pattern}", re.MULTILINE)
_COMMENT_LINES = re.compile(r"(?:\s*+#[^\n]*+)*+")
# Without a header, RLE shows itself by a "$" between rows, even after a few words, or by a closing "!".
_BARE_BODY = re.compile(
    r"(?<![^\s:])(?=[0-9$]{0,99}[bo.A-F])[0-9bo.A-F]*+\$[0-9bo$.A-F]*+(?:!|[ \t]*+$)"
    r"|^[ \t]*+(?=[0-9$ ]{0,99}[boA.])(?=[0-9bo.A \t\n]{0,999}+(?:\$|(?<!\n)!))[0-9bo$.A \t]++(?:!|$)",
    re.MULTILINE,
)
_RUNS_AT_END = re.compile(r"(?:[0-9]*+[bo$]){4}[0-9]*+\s*+\Z")
_NO_STATES = np.empty(0, np.uint8)
_POSITION = re.compile(r"\s*([+-]?\d+)[\s,]+([+-]?\d+)\s*")


def read(text: str, quota: Quota, find_table: FindTable = no_tables) -> Pattern | None:
    """Read RLE that has a header line."""
    header = sniff(_HEADER_LINE, text) or outside_comments(_HEADER, text)
    if not header:
        return None
    rule, body_start = header["rule"] or "", header.end()
    if split := _BODY_AFTER_RULE.search(rule):
        rule, body_start = rule[: split.start()], header.start("rule") + split.end()
    with on_line(line_at(text, header.start())):
        size = whole_number(header["width"]), whole_number(header["height"])
    return _read(text, header.start(), body_start, size, rule.strip(" \t,;"), quota, find_table)


def read_bare(text: str, quota: Quota) -> Pattern | None:
    """Read RLE that has no header line."""
    body = outside_comments(_BARE_BODY, text)
    before = text[max(0, body.start() - 100) : body.start()] if body else ""
    if body and _RUNS_AT_END.search(before) and "#" not in before.rstrip().rpartition("\n")[2]:
        raise line_error(
            line_at(text, body.start()),
            say("This RLE seems to start in the words before it. Give it a line of its own."),
        )
    return _read(text, body.start(), body.start(), (0, 0), "", quota, no_tables) if body else None


def _read(
    text: str, header_start: int, body_start: int, size: tuple[int, int], rule: str, quota: Quota, find_table: FindTable
) -> Pattern:
    pattern = Pattern("rle")
    rule_line, position, golly_position = line_at(text, header_start), None, None
    after_header = _COMMENT_LINES.match(text, body_start, body_start + MAX_COMMENT_CHARACTERS)
    remarks = numbered_lines(text, body_start, after_header.end() if after_header else body_start)
    for number, line in chain(numbered_lines(text, 0, header_start), remarks):
        line = line.strip()
        kind, rest = line[:2].upper(), line[2:]
        with on_line(number):
            if line[:6].upper() == "#CXRLE":
                golly_position = _take_extended(pattern, line) or golly_position
            elif kind in ("#R", "#P") and (place := _POSITION.fullmatch(rest)):
                position = whole_number(place[1]), whole_number(place[2])
            elif kind == "#R" and not rest[:1].isalpha():
                rule, rule_line = (rule, rule_line) if rule else (rest.strip(), number)
            elif kind in ("#N", "#O") and not rest[:1].isalpha():
                (pattern.name if kind == "#N" else pattern.credit)(rest)
            elif kind[:1] == "#":
                pattern.note(rest if kind in ("#C", "#D") and not rest[:1].islower() else line[1:])
            elif not rule and (stray := STRAY_RULE.search(line)):
                rule, rule_line = stray[1], number
    with on_line(rule_line):
        take_rule(pattern, rule, find_table)

    if grid := pattern.rect:
        fits = 0 < size[0] <= grid.width and 0 < size[1] <= grid.height
        corner = golly_position or (golly_rect(size) if fits else grid)[:2]
    else:
        corner = golly_position or position or (0, 0)
        pattern.rect = Rect(*corner, *size) if min(size) > 0 else None
    body_end = take_body(pattern, text, body_start, corner, quota, pattern.rule.states)

    if another := outside_comments(_HEADER, text, body_end):
        pattern.warnings.append(
            say(
                "Only the first pattern was opened. Another starts on line {line}.",
                line=str(line_at(text, another.start())),
            )
        )
    else:
        for _, line in numbered_lines(text, body_end, min(len(text), body_end + 2 * MAX_COMMENT_CHARACTERS)):
            if line.strip():
                pattern.comment(re.sub(r"^\s*#[CD]?", "", line))
    # LifeViewer counts from the pattern's corner, but on a bounded grid from the grid's centre, as Golly does.
    take_annotations(pattern, (0, 0) if grid else corner)
    return pattern


def _take_extended(pattern: Pattern, line: str) -> tuple[int, int] | None:
    """Give the pattern the generation in Golly's #CXRLE line, and return the position that the line states."""
    if generation := re.search(r"(?i)gen\s*=\s*(\S+)", line):
        pattern.generation = whole_number(generation[1].replace(",", ""))
        check_generation(pattern.generation)
    place = re.search(r"(?i)pos\s*=\s*([^\s,]*)\s*,?\s*(\S*)", line)
    return (whole_number(place[1]), whole_number(place[2])) if place else None


def take_body(pattern: Pattern, text: str, start: int, corner: tuple[int, int], quota: Quota, states: int) -> int:
    """Give the pattern the cells of the body that starts at the offset `start`.

    Returns the offset just past the body.
    """
    from lifeboard.formats.parsing import rle_body

    check_coordinates(*corner)
    body = np.frombuffer(text.encode("ascii", "replace"), np.uint8)[start:]
    scan = partial(rle_body.scan, body, rle_body.meanings(states), states, *corner)
    outcome, length, population, width, height = scan(np.empty((0, 2), np.int64), _NO_STATES)
    end = start + length
    if outcome == rle_body.BAD_LETTER and states > 2:
        letters = text[end - (text[end - 1] in "pqrstuvwxy") : end + 1]
        raise line_error(
            line_at(text, end),
            say("{text} is not a state of the rule {rule}.", text=quoted(letters), rule=str(pattern.rule)),
        )
    if outcome == rle_body.BAD_LETTER:
        many_states = say("It may be a state of a rule that has more than two.") if text[end].isupper() else None
        problem = say("{text} does not belong in RLE, where b is dead and o is alive.", text=quoted(text[end]))
        raise line_error(line_at(text, end), in_turn([problem, many_states]))
    if outcome == rle_body.TOO_MANY:
        raise line_error(
            line_at(text, end), say("This passes the limit of {most} cells listed one by one.", most=MAX_LISTED_CELLS)
        )
    quota.check_listable(population)
    if outcome == rle_body.TOO_FAR:
        raise line_error(line_at(text, end), say("This run passes the limit of the plane, 2^62 cells from its centre."))
    if outcome == rle_body.UNCLOSED:
        if not population:
            raise PatternError(say("The RLE has no cells and no closing '!'. It may have been cut short."))
        pattern.warnings.append(say("The RLE has no closing '!', so it may have been cut short."))
    if population:
        check_coordinates(corner[0] + width - 1, corner[1] + height - 1)
    pattern.cells = np.empty((population, 2), np.int64)
    pattern.states = np.empty(population, np.uint8) if states > 2 else None
    scan(pattern.cells, _NO_STATES if pattern.states is None else pattern.states)
    return end + 1


def write(board: WritableBoard) -> Parts[str]:
    from lifeboard.formats.parsing import rle_body

    rect = extent_of(board.engine)
    yield 0, "".join(f"{line}\n" for line in _heading(board, rect, rle_body.LINE_LENGTH))
    place = rect.x, rect.y, 0
    for done, cells, states in listed(board.engine):
        spell = partial(rle_body.spell, cells, states if board.rule.states > 2 else _NO_STATES, rect.x, *place)
        body = np.empty(spell(np.empty(0, np.uint8))[0], np.uint8)
        place = spell(body)[1:]
        yield done, body.tobytes().decode()
    yield 1, "\n" * (place[2] == rle_body.LINE_LENGTH) + f"!\n{table_to_append(board.rule)}"


def _heading(board: WritableBoard, rect: Rect, line_length: int) -> list[str]:
    about = board.about
    lines = []
    if board.generation or rect.x or rect.y:  # Golly looks for this on the first line only.
        x, y, _, _ = golly_rect(board.engine.size) if board.engine.size else rect
        lines.append(f"#CXRLE Pos={x},{y}" + (f" Gen={board.generation}" if board.generation else ""))
    lines += [f"{mark} {as_prose(text)}" for mark, text in (("#N", about.name), ("#O", about.author)) if text]
    for comment in about.comments:
        parts = textwrap.wrap(comment, line_length - 3, break_long_words=False, break_on_hyphens=False)
        parts = [piece for part in parts for piece in textwrap.wrap(part, LONGEST_WRITTEN_LINE)]
        lines += [f"#C {as_prose(part)}" for part in parts] or ["#C"]
    origin = (rect.width // 2, rect.height // 2) if board.engine.size else (rect.x, rect.y)
    lines += [f"#C {line}" for line in script_lines(about.annotations, origin, rect)]
    return [*lines, f"x = {rect.width}, y = {rect.height}, rule = {rule_text(board)}"]
