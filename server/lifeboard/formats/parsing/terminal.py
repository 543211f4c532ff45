"""A program's output as a terminal would show it, without the codes that colour it and move the cursor.

Whenever the screen is cleared or the cursor goes back up, a new screen starts, after an empty line.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lifeboard.errors import PatternError
from lifeboard.message import say

MAX_CODES = 200_000
MAX_TERMINAL_CHARACTERS = 2 * 2**20

_TOO_LARGE = say(
    "This text is past the limit of {most} terminal codes, within {megabytes} MB.",
    most=MAX_CODES,
    megabytes=MAX_TERMINAL_CHARACTERS >> 20,
)
_CODE = re.compile(
    r"\x1b(?:\[(?P<numbers>[0-?]{0,60}+)[ -/]?(?P<command>[@-~])|\][^\a\x1b\n]{0,300}+\a?|[ -/]?[0-~])|\f|\Z"
)
_DIVIDER = re.compile(r"[-+=\u2500-\u257f]+")
_FRAME = "|│┃║"
_EXTENDED_COLOUR = re.compile(r"[34]8[;:](?:5[;:]\d*|2(?:[;:]{1,2}\d+){3})|\d+|^(?!\d)")
_DULL = re.compile(r"|[349]0|2|[34]8.(?:5.(?:0|8|16|23\d)|2(?:\D+0){3})")
"""Matches a style that suggests a dead cell: no colour, black, dim or dark grey."""


class Style(NamedTuple):
    ink: str = ""
    paper: str = ""


def as_shown(text: str) -> str:
    if "\x1b" not in text and ("\f" not in text or len(text) > MAX_TERMINAL_CHARACTERS):
        return text.replace("\f", " ")
    if text.count("\x1b") + text.count("\f") > MAX_CODES or len(text) > MAX_TERMINAL_CHARACTERS:
        raise PatternError(_TOO_LARGE)
    shown = _with_colours_as_signs(list(_runs(text)))
    if "\f" not in shown:
        return shown
    # A code that is printed on a line of its own leaves that line's end behind.
    screens = (screen.removeprefix("\n").removesuffix("\n") for screen in shown.split("\f") if screen.strip("\n"))
    return "\n\n".join(screens) + "\n"


def _runs(text: str) -> Iterator[tuple[str, Style]]:
    """The pieces of text between the codes, with a form feed for each new screen and blanks for moves of the cursor."""
    style, at, row, column, size = Style(), 0, 1, 1, 0
    for code in _CODE.finditer(text):
        if run := text[at : code.start()]:
            row, column = row + run.count("\n"), len(run) - run.rfind("\n") if "\n" in run else column + len(run)
            yield run, style
        at, command, numbers = code.end(), code["command"], code["numbers"]
        if command == "m":
            style = _restyled(style, numbers)
        elif code[0] in ("\f", "\x1bc", "\x1b8") or command in ("A", "F", "u") or (command == "J" and numbers == "2"):
            row, column = 1, 1
            yield "\f", Style()
        elif command in ("H", "f"):
            to_row, to_column, *_ = (max(int(word), 1) if word.isdigit() else 1 for word in f"{numbers};".split(";"))
            is_back = (to_row, to_column) < (row, column) or max(to_row, to_column) <= 1
            row, column = (1, 1) if is_back else (row, 1 if to_row > row else column)
            if (size := size + to_row - row + to_column - column) > MAX_TERMINAL_CHARACTERS:
                raise PatternError(_TOO_LARGE)
            yield "\f" * is_back + "\n" * (to_row - row) + " " * (to_column - column), Style()
            row, column = to_row, to_column


def _restyled(style: Style, numbers: str) -> Style:
    for setting in _EXTENDED_COLOUR.findall(numbers):
        if not (setting := setting.lstrip("0")):
            style = Style()
        elif re.match(r"[39]\d|2$|22$", setting):
            style = style._replace(ink="" if setting in ("39", "22") else setting)
        elif re.match(r"4\d|10\d|2?7$", setting):
            style = style._replace(paper="" if setting in ("49", "27") else setting)
    return style


def _may_be_row(line: str) -> bool:
    return sum(map(str.isalnum, set(line))) < 3 and not _DIVIDER.fullmatch(line)


def _with_colours_as_signs(runs: list[tuple[str, Style]]) -> str:
    """The text. If its cells are all one character, or all blank, and come in two colours, each colour gets a sign."""
    text = "".join(run for run, _ in runs)
    rows = [line for line in re.finditer(r"[^\n\f]+", text) if _may_be_row(line[0])]
    characters = set("".join(row[0] for row in rows)) - {" ", *_FRAME}
    if len(characters) > 1:
        return text
    cell = characters.pop() if characters else " "
    if len({row[0].count(cell) for row in rows}) > 1:  # The blanks between the characters are cells too.
        return text
    styles = [style._replace(ink="") if cell == " " else style for run, style in runs]
    style_at = [style for (run, _), style in zip(runs, styles, strict=True) for _ in run]
    places = [at for row in rows for at in range(*row.span()) if text[at] == cell]
    used = sorted({style_at[at] for at in places}, key=lambda style: not all(map(_DULL.fullmatch, style)))
    if len(used) != 2:
        return text
    # "-" is always read as dead. If the colours do not show which is dead, use O and X, which leave that open.
    is_clear = [all(map(_DULL.fullmatch, style)) for style in used] == [True, False]
    signs, shown = dict(zip(used, "-X" if is_clear else "OX", strict=True)), list(text)
    for at in places:
        shown[at] = signs[style_at[at]]
    return "".join(shown)
