"""A rule as files carry it, with Golly's suffix for a bounded grid: B3/S23:T30,20."""

import re

from lifeboard.errors import PatternError, quoted
from lifeboard.formats.parsing.text import whole_number
from lifeboard.formats.pattern import Pattern, WritableBoard
from lifeboard.life.edges import EdgeJoining, Edges, fitted, joining_of
from lifeboard.life.geometry import Rect, Size
from lifeboard.life.limits import check_size
from lifeboard.life.rules.lookup import FindTable, no_tables
from lifeboard.life.rules.parsing import parse_rule
from lifeboard.message import say

MAX_RULE_CHARACTERS = 1000

STRAY_RULE = re.compile(
    r"""rule["']?[ \t]*+[=:][ \t]*+["']?([bs]?[0-9]*+[/s][^\s"']*[0-9a-z/]|\w*life\w*)""", re.IGNORECASE
)
"""A rule that is mentioned somewhere other than its proper place."""
RULE_LINE = re.compile(
    r"""(?:^[ \t]*+(?:[!#][CD]?|//)?[ \t]*+rule|"rule")[ \t]*+[=:][ \t]*+["']?"""
    r"""((?=[bs]?(?:[0-9][0-9a-z-]*+)?/|b[0-9]*+s|\w*life\b)[\w/-]++)(?:"|'?[ \t]*+$)""",
    re.IGNORECASE | re.MULTILINE,
)
"""A line, or a key of JSON, that states a rule and nothing else."""

_LETTERS = {"dead": "P", "wrap": "T", "klein": "K", "cross-surface": "C", "sphere": "S"}
_SIDE = r"([0-9]+)(\*?)([+-][0-9]{1,9})?"
_GRID = re.compile(rf"([PTKCS]){_SIDE}(?:,{_SIDE})?")


def take_rule(pattern: Pattern, text: str, find_table: FindTable = no_tables) -> None:
    """Give the pattern this rule and, if the text has a grid, its edges and rectangle."""
    if len(text) > MAX_RULE_CHARACTERS:
        raise PatternError(
            say("The rule {rule} is past the limit of {most} characters.", rule=quoted(text), most=MAX_RULE_CHARACTERS)
        )
    name, _, suffix = text.partition(":")
    if name.strip():
        pattern.rule = parse_rule(name.strip(), find_table)
    grid = "".join(suffix.split()).upper()
    if grid and not re.fullmatch(r"[PT]0+(,0+)?", grid):
        pattern.edges, size = _edges_and_size(grid, quoted(":" + suffix))
        pattern.rect = golly_rect(size)


def _edges_and_size(grid: str, shown: str) -> tuple[Edges, Size]:
    unknown = PatternError(say("Unknown grid {grid}. Write :P30,20 for dead edges or :T30,20 for a torus.", grid=shown))
    if not (match := _GRID.fullmatch(grid)):
        raise unknown
    letter, width, twist, shift, height, side_twist, side_shift = match.groups("")
    kind = next(kind for kind, its_letter in _LETTERS.items() if its_letter == letter)
    size = whole_number(width), whole_number(height or width)
    if not min(size) and letter in "PT":
        raise PatternError(
            say("The grid {grid} is a tube, infinite one way only, which Lifeboard does not run.", grid=shown)
            if letter == "T"
            else say(
                "The grid {grid} is an endless strip, infinite one way only, which Lifeboard does not run.", grid=shown
            )
        )
    is_sideways = not twist if letter == "K" else bool(side_shift)
    unused = twist + shift if is_sideways else side_twist + side_shift
    if unused or ("*" in grid and letter != "K") or ((shift or side_shift) and letter not in "TK"):
        raise unknown
    check_size(*size)
    return fitted(str(EdgeJoining(kind, is_sideways, int(shift or side_shift or 0))), size), size


def golly_rect(size: Size) -> Rect:
    """Golly centres a bounded grid on the origin."""
    width, height = size
    return Rect(-(width // 2), -(height // 2), width, height)


def rule_text(board: WritableBoard) -> str:
    if not board.engine.size:
        return str(board.rule)
    (kind, is_sideways, shift), sides = joining_of(board.engine.edges), list(map(str, board.engine.size))
    sides[is_sideways] += "*" * (kind == "klein") + (f"{shift:+}" if shift else "")
    return f"{board.rule}:{_LETTERS[kind]}{sides[0] if kind == 'sphere' else ','.join(sides)}"
