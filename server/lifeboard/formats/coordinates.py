"""Lists of live cells: a pair of numbers to a line, perhaps after a size or a count, or pairs in Python or JSON."""

import re

import numpy as np

from lifeboard.errors import PatternError, line_error, on_line
from lifeboard.formats.parsing.text import line_at, sniff
from lifeboard.formats.pattern import Pattern
from lifeboard.life.geometry import Cells, Rect
from lifeboard.life.limits import check_size
from lifeboard.life.quota import Quota
from lifeboard.message import say, say_count

_NUMBER = r"(?:0|-?[1-9][0-9]{0,17}+)(?![0-9])"
_PAIR = rf"[ \t]*+{_NUMBER}[ \t,;]++{_NUMBER}[ \t]*+(?:\n\s*+|\Z)"
_WORDS = r"(?P<words>(?:\s*+(?:#|[^\W\d_])[^\n]{0,200}+\n){0,20}+)\s*+"
_LINES = re.compile(
    rf"{_WORDS}(?P<counts>(?:(?:{_NUMBER}[ \t,x×]++)?{_NUMBER}[ \t]*+\n\s*+){{0,3}}?)(?=(?:{_PAIR}){{2}})"
)
_PAIRS = re.compile(rf"(?:{_PAIR}){{1,10000}}+")
_BRACKETED_PAIR = rf"[(\[{{]\s*+{_NUMBER}\s*+,\s*+{_NUMBER}\s*+[)\]}}][\s,]*+"
_BRACKETS = re.compile(rf"{_WORDS}[^\n\d(\[{{]{{0,80}}+(?:\((?=[\[{{]))?(?P<opener>[\[{{(]?)\s*+(?={_BRACKETED_PAIR})")
_BRACKETED_PAIRS = re.compile(rf"(?:{_BRACKETED_PAIR}){{1,10000}}+")
_END = re.compile(r"[\s)\]};]*+\Z")
_PUNCTUATION = str.maketrans(dict.fromkeys("()[]{},;x×", " "))
_ORDER = re.compile(r"\b(?:(?P<x>x\W+y|col\w*\W+row)|y\W+x|row\W+col\w*)\b", re.IGNORECASE)


def read(text: str, quota: Quota) -> Pattern | None:
    start = _BRACKETS.match(text) or _LINES.match(text)
    if not start:
        return None
    in_brackets = start.re is _BRACKETS
    parts, at = [], start.end()
    while pairs := (_BRACKETED_PAIRS if in_brackets else _PAIRS).match(text, at):
        parts.append(_numbers(pairs[0]).reshape(-1, 2))
        at = pairs.end()
    cells = np.concatenate(parts)
    if not _END.match(text, at):
        if len(cells) > 2 and np.abs(cells[1:]).max() > 3:
            raise line_error(line_at(text, at), say("This is not a pair of whole numbers, as the cells before it are."))
        return None
    quota.check_listable(len(cells))
    pattern = Pattern("life106")
    order = sniff(_ORDER, start[0])
    x_is_first = bool(order["x"]) if order else in_brackets
    if in_brackets:
        if not _are_pairs(cells, start["opener"], text[start.end()]):
            return None
    else:
        counts = _numbers(start["counts"]).tolist() if start["counts"] else []
        holds_the_rest = cells[0].min() > 1 and (cells[1:] >= 0).all() and (cells[1:] < cells[0]).all()
        if not counts and (holds_the_rest or (len(cells) == 2 and cells[0].tolist() == [1, 2] and cells[1].max() < 2)):
            counts, cells = cells[0].tolist(), cells[1:]
        if not (cells & ~1).any() and (len(counts) != 1 or counts[0] != len(cells)) and counts[1:2] in ([], [2]):
            return None  # These are the rows of a board that is two cells wide.
        with on_line(line_at(text, start.start("counts"))):
            _take_counts(pattern, counts, cells, x_is_first)
    pattern.cells = np.ascontiguousarray(cells if x_is_first else cells[:, ::-1])
    pattern.warnings.append(
        say("In each pair, the first number was taken for the column and the second for the row.")
        if x_is_first
        else say("In each pair, the first number was taken for the row and the second for the column.")
    )
    return pattern


def _numbers(text: str) -> Cells:
    return np.fromstring(text.translate(_PUNCTUATION), np.int64, sep=" ")


def _are_pairs(cells: Cells, opener: str, bracket: str) -> bool:
    """Whether these are coordinates, and not the rows of a board that is two cells wide."""
    only_bits = not (cells & ~1).any()
    are_distinct = len(cells) > 2 and len(np.unique(cells[:100], axis=0)) == len(cells[:100])
    if bracket == "(":
        return opener == "{" or are_distinct or not only_bits
    return are_distinct and not only_bits


def _take_counts(pattern: Pattern, counts: list[int], cells: Cells, x_is_first: bool) -> None:
    """The numbers above the pairs are a size, a count of cells, or both."""
    if len(counts) > 3:
        raise PatternError(say("Only a size and a count may stand above a list of cells."))
    if len(counts) % 2 and counts[-1] != len(cells):
        raise PatternError(
            say_count(
                "The list says that it has {count} cell, but {found} follow.",
                "The list says that it has {count} cells, but {found} follow.",
                counts[-1],
                found=len(cells),
            )
        )
    if len(counts) > 1:
        width, height = counts[:2] if x_is_first else counts[1::-1]
        check_size(width, height)
        pattern.format, pattern.edges, pattern.rect = "grid", "dead", Rect(0, 0, width, height)
        pattern.warnings.append(
            say_count(
                "The first two numbers were taken for the size: {count} row of {width}.",
                "The first two numbers were taken for the size: {count} rows of {width}.",
                height,
                width=width,
            )
        )
