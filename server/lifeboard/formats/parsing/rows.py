"""Finding a block of rows amid prose, without mistaking a mistyped row for prose."""

import re
from collections.abc import Callable, Iterable, Iterator

from lifeboard.errors import line_error, quoted
from lifeboard.formats.pattern import Pattern
from lifeboard.life.limits import MAX_SIDE
from lifeboard.message import Message, say

Line = tuple[int, str]


def is_prose(line: str) -> bool:
    """Whether a line that is not a valid row is clearly words, and not a row with a typing mistake."""
    line = line[:500].lower()
    letters = re.sub(r"true|false|[ox]|[\W\d_]", "", line)
    return len(letters) >= 2 and len(letters) > len(re.findall(r"true|false|[ox01*]|\.\.", line)) / 2


def amid_prose(lines: Iterable[Line], is_row: Callable[[str], object], marks: str, pattern: Pattern) -> Iterator[Line]:
    """The lines that may be rows, without the prose before and after them.

    Blank lines are kept between rows, and after an opening "!" comment. A comment, which starts with one of `marks`, is
    added to the pattern, and so is a warning if prose was skipped.
    The lines may still be malformed: the caller says what is wrong with them.
    """
    started = blanks_count = False
    blanks = range(0)
    ended_by: Line | None = None
    skipped: Line | None = None
    for number, line in lines:
        bare = line.strip()
        could_be_row = not bare or is_row(line)
        if not line.strip(" "):
            blanks = range(blanks.start if blanks else number, number + 1)
        elif not could_be_row and bare[0] in marks:
            pattern.note(bare[1:])
            if not started:
                blanks, blanks_count = range(0), bare[0] == "!"
        elif not could_be_row and is_prose(bare):
            skipped = skipped or (number, bare)
            ended_by, blanks_count = ended_by or ((number, bare) if started else None), False
        elif ended_by:
            raise line_error(
                ended_by[0],
                say(
                    "{text} is not a row, but more rows follow on line {line}.",
                    text=quoted(ended_by[1]),
                    line=str(number),
                ),
            )
        else:
            if blanks and (started or blanks_count):
                yield from ((blank, "") for blank in blanks)
            started, blanks = True, range(0)
            yield number, line
    if skipped:
        pattern.warnings.append(skipped_text(skipped))


def skipped_text(line: Line) -> Message:
    return say(
        "Text around the pattern was skipped, such as {text} on line {line}.",
        text=quoted(line[1].strip()),
        line=str(line[0]),
    )


def check_room(row_count: int, column_count: int, number: int) -> None:
    if max(row_count, column_count) > MAX_SIDE:
        raise line_error(
            number,
            say(
                "This passes the limit of {width} × {height} for a board with edges.",
                width=str(MAX_SIDE),
                height=str(MAX_SIDE),
            ),
        )
