"""Finding boards that are written as lists: in JSON, Python, NumPy, Java or C, of cells or of strings."""

import re
from collections.abc import Iterator

from lifeboard.errors import PatternError, line_error, quoted
from lifeboard.formats.parsing.rows import check_room
from lifeboard.formats.parsing.text import MAX_LINES, line_at, outside_comments, sniff
from lifeboard.formats.printed.block import Block, generation_in
from lifeboard.message import say

_GAP = r"(?:[\s,]++|(?:#(?![\],])|//)[^\n]{0,200}+){0,20}+"
_SIGN = r"[^\w\"'\n\ufe0e\ufe0f][\ufe0e\ufe0f]?|[0-3oOxX_ADLTF]"
_NESTED = re.compile(
    rf"(?:\[{_GAP}(?=[\[(])|\{{{_GAP}(?=\{{)|\({_GAP}(?=\(\s*+[01TF'\"]))(?!\[ [A-Z]{{2}}[A-Z]*+ )"
    rf"|(?P<strings>[\[({{]){_GAP}(?=[\"'](?![01]\.0?[\"'])(?:{_SIGN}){{2,}}+[\"'][\s,]++[\"'])"
)
_BARE = re.compile(
    r"^[ \t]*+(?=\[\s*+(?:(?i:-?\d|true|false)[\s,.]|[01]\](?!\[)|(?i:true|false)\]|[\"'][^\n]{1,5}?[\"']|\S,))"
    r"|\A\s*+(?=\[\s*+\]\s*+\Z)",
    re.MULTILINE,
)
_LIST_ROW = re.compile(rf"{_GAP}[\[({{]([^\[\](){{}}]*+)[\])}}]")
_STRING_ROW = re.compile(rf"{_GAP}[\"']([^\"'\n]*+)[\"']")
_CLOSE = re.compile(rf"{_GAP}([\])}}]?)")


def blocks_in(text: str) -> Iterator[Block]:
    at, number, count = 0, 1, 0
    is_nested = bool(outside_comments(_NESTED, text))
    while opening := outside_comments(_NESTED, text, at) if is_nested else sniff(_BARE, text, at):
        of_strings = opening.lastgroup == "strings"
        number += text.count("\n", at, opening.end())
        block = Block([], (number, ""), generation_in(text[at : opening.start()]), None, not of_strings, True)
        at = opening.end()
        while row := (_STRING_ROW if of_strings else _LIST_ROW).match(text, at):
            number += (line_ends := text.count("\n", at, row.start(1)))
            if line_ends > 1 and not is_nested:
                block.rows.append((number - 1, ""))
            block.rows.append((number, re.sub(r"(?<=[\d'\"e.]),\s*+\Z", "", row[1]) if block.is_list else row[1]))
            at, number, count = row.end(), number + row[1].count("\n"), count + 1
            check_room(len(block.rows) if is_nested else 0, 0, number)
            if count > MAX_LINES:
                raise line_error(number, say("This passes the limit of {most} rows.", most=MAX_LINES))
        _check_closed(text, at, is_nested)
        if not block.rows or not block.rows[0][1]:
            raise PatternError(say("This board is empty: it needs at least one row and one column."))
        yield block


def _check_closed(text: str, at: int, is_nested: bool) -> None:
    close = _CLOSE.match(text, at)
    if close and not close[1] and (is_nested or text.startswith(("[", "{"), close.end())):
        rest = text[close.end() : close.end() + 50].partition("\n")[0]
        problem = (
            say("{text} is not a whole row.", text=quoted(rest)) if rest else say("The list of rows is not closed.")
        )
        if re.match(r"[\[({]\s*[\[({]", rest):
            problem = say("These lists nest past the limit of two: a list of rows.")
        raise line_error(line_at(text, close.end()), problem)
