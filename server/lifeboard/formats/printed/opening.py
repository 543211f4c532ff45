"""Opening the first printed board of a text as a pattern."""

from lifeboard.errors import PatternError, line_error, quoted
from lifeboard.formats.pattern import Pattern
from lifeboard.formats.printed import lines, lists
from lifeboard.formats.printed.block import Block
from lifeboard.formats.printed.boards import Printout
from lifeboard.formats.printed.signs import WHOLE_NUMBER
from lifeboard.formats.writers import SEPARATORS
from lifeboard.life.geometry import Rect, cells_of
from lifeboard.life.limits import check_generation
from lifeboard.life.quota import Quota
from lifeboard.message import Message, either, in_turn, say


def read_lists(text: str, quota: Quota) -> Pattern | None:
    blocks, pattern = lists.blocks_in(text), Pattern("json")
    if not (first := next(blocks, None)):
        return None
    _take_first(pattern, [first], quota)
    try:
        if another := next(blocks, None):
            pattern.warnings.append(_first_only(another.heading[0]))
    except PatternError as error:
        pattern.warnings.append(in_turn([say("What follows the board was skipped."), error.message]))
    return pattern


def read_lines(text: str, quota: Quota) -> Pattern | None:
    pattern = Pattern("digits")
    if not (blocks := lines.blocks_in(text, pattern)) or not (printout := _take_first(pattern, blocks, quota)):
        return None
    separator, first = printout.splitter.separator, blocks[0]
    if not first.stated_size:
        separator = "," if printout.boards[0].rows.shape[1] == 1 and separator != "\t" else separator
        pattern.format = next((name for name in SEPARATORS if SEPARATORS[name] == separator), "spaces")
    elif first.generation is None:
        pattern.format = "booleans" if any("e" in word.lower() for word in printout.splitter) else "grid"
    else:
        check_generation(first.generation)
        pattern.format, pattern.generation = "kata", first.generation
    return pattern


def _take_first(pattern: Pattern, blocks: list[Block], quota: Quota) -> Printout | None:
    printout = Printout(blocks, pattern.warnings, quota)
    if not printout.boards:
        return None
    (rows, signs, dead, _, _), splitter = printout.boards[0], printout.splitter
    for sign, number in zip(splitter.signs, splitter.first_lines, strict=True):
        if WHOLE_NUMBER.fullmatch(sign) and sign not in ("0", "1"):
            raise line_error(number, say("{text} is not a cell. Write 0 for dead and 1 for alive.", text=quoted(sign)))
    if dead is None:
        raise line_error(
            printout.lines[0],
            say("Either {signs} could mean dead here. Write '.' for dead cells.", signs=either(map(quoted, signs)))
            if len(signs) > 1
            else say("{text} could mean dead here. Write '.' for dead cells.", text=quoted(signs[0])),
        )
    if dead < len(signs) and (signs[dead] not in ".-_0·" or "0" in signs[:dead] + signs[dead + 1 :]):
        pattern.warnings.append(say("{text} was taken as the sign of a dead cell.", text=quoted(signs[dead])))
    pattern.warnings += map(_first_only, printout.lines[1:2])
    alive = rows != dead
    quota.check_listable(int(alive.sum()))
    pattern.cells, pattern.edges, pattern.rect = cells_of(alive), "dead", Rect(0, 0, *rows.shape[::-1])
    return printout


def _first_only(line: int) -> Message:
    return say("Only the first board was opened. Another starts on line {line}.", line=str(line))
