"""A rule as files carry it, with Golly's suffix for a bounded grid: B3/S23:T30,20."""

import re

from lifeboard.errors import PatternError, quoted
from lifeboard.formats.parsing.text import whole_number
from lifeboard.formats.pattern import Pattern, WritableBoard
from lifeboard.life.geometry import Rect, Size
from lifeboard.life.limits import check_size
from lifeboard.life.rule_parsing import parse_rule

MAX_CHARACTERS = 1000

STRAY_RULE = re.compile(
    r"""rule["']?[ \t]*+[=:][ \t]*+["']?([bs]?[0-9]*+[/s][^\s"']*[0-9a-z/]|\w*life\w*)""", re.IGNORECASE
)
"""A rule that is mentioned somewhere other than its proper place."""

_OTHER_GRIDS = {
    r"k.*": "a Klein bottle",
    r"c.*": "a cross-surface",
    r"s.*": "a sphere",
    r"t\d+[+-]\d+,\d+|t\d+,\d+[+-]\d+": "a shifted torus",
    r"t(0+,\d+|\d+,0+)": "a tube",
    r"p(0+,\d+|\d+,0+)": "an endless strip",
}


def take_rule(pattern: Pattern, text: str) -> None:
    """Give the pattern this rule and, if the text has a grid, its edges and rectangle."""
    if len(text) > MAX_CHARACTERS:
        raise PatternError(f"The rule {quoted(text)} is past the limit of {MAX_CHARACTERS:,} characters.")
    name, _, suffix = text.partition(":")
    if name.strip():
        pattern.rule = parse_rule(name.strip())
    grid = "".join(suffix.split()).lower()
    if not grid or re.fullmatch(r"[pt]0+(,0+)?", grid):
        return
    for spelling, what in _OTHER_GRIDS.items():
        if re.fullmatch(spelling, grid):
            raise PatternError(
                f"The grid {quoted(':' + suffix)} is {what}. Lifeboard has dead edges (:P) and the torus (:T)."
            )
    match = re.fullmatch(r"([pt])(\d+)(?:,(\d+))?", grid)
    if not match:
        raise PatternError(f"Unknown grid {quoted(':' + suffix)}. Write :P30,20 for dead edges or :T30,20 for a torus.")
    size = whole_number(match[2]), whole_number(match[3] or match[2])
    check_size(*size)
    pattern.edges, pattern.rect = "wrap" if match[1] == "t" else "dead", golly_rect(size)


def golly_rect(size: Size) -> Rect:
    """Golly centres a bounded grid on the origin."""
    width, height = size
    return Rect(-(width // 2), -(height // 2), width, height)


def rule_text(board: WritableBoard) -> str:
    size, letter = board.engine.size, "T" if board.engine.edges == "wrap" else "P"
    return f"{board.rule}:{letter}{size[0]},{size[1]}" if size else str(board.rule)
