"""MCell's format: lines such as `#RULE 345/2/4` and `#BOARD 60x60`, and then RLE on lines that start with `#L`."""

import re

import numpy as np

from lifeboard.errors import PatternError, on_line, quoted
from lifeboard.formats import rle
from lifeboard.formats.parsing.rule_text import take_rule
from lifeboard.formats.parsing.text import numbered_lines, sniff, whole_number
from lifeboard.formats.pattern import Pattern
from lifeboard.life.geometry import Rect, bounds_of
from lifeboard.life.limits import check_size
from lifeboard.life.quota import Quota
from lifeboard.life.rules.lookup import FindTable
from lifeboard.life.rules.rule import MAX_STATES
from lifeboard.message import say

_HEADER = re.compile(r"^[ \t]*+#MCell", re.MULTILINE | re.IGNORECASE)
_BODY = re.compile(r"^[ \t]*+#L\b", re.MULTILINE)
_PREFIXES = str.maketrans("abcdefghij", "pqrstuvwxy")
_GAMES = "", "life", "generations", "larger than life"
# MCell's table for Wireworld: three settings, and then for each state what it becomes with 0 to 9 heads around it.
_WIREWORLD = re.compile(r"1,0,0,(0,){10}(2,){9}\d,(3,){9}\d,3,1,1(,3){6}(,\d)?")


def read(text: str, quota: Quota, find_table: FindTable) -> Pattern | None:
    if not (header := sniff(_HEADER, text)) or not sniff(_BODY, text):
        return None
    pattern, settings, rule_line = Pattern("rle"), dict[str, list[str]](), 1
    body = [""] * text.count("\n", 0, header.start())
    for number, line in numbered_lines(text, header.start()):
        key, _, value = line.strip().partition(" ")
        body.append(value.translate(_PREFIXES) if key == "#L" else "")
        if key == "#D":
            pattern.comment(value)
        elif key in ("#GAME", "#RULE", "#GOLLY", "#BOARD", "#WRAP"):
            rule_line = number if key == "#RULE" and key not in settings else rule_line
            settings.setdefault(key, []).append(value.strip())
    game, rule, golly_rule, board, wrap = (
        "".join(settings.get(key, [])) for key in ("#GAME", "#RULE", "#GOLLY", "#BOARD", "#WRAP")
    )
    golly_rule = golly_rule or ("WireWorld" if _WIREWORLD.fullmatch(rule) else "")
    if not golly_rule and game.lower() not in _GAMES:
        raise PatternError(
            say(
                "This is MCell's game {text}. Lifeboard runs its Life, Generations, Larger than Life and Wireworld.",
                text=quoted(game),
            )
        )
    with on_line(rule_line):
        take_rule(pattern, golly_rule or rule, find_table)

    rle.take_body(pattern, "\n".join(body) + "!", 0, (0, 0), quota, MAX_STATES)
    if pattern.states is not None and (is_past := pattern.states >= pattern.rule.states).any():
        if pattern.rule.last_live_state > 1:
            raise PatternError(
                say(
                    "The file has state {state}, which the rule {rule} does not.",
                    state=int(pattern.states.max()),
                    rule=str(pattern.rule),
                )
            )
        pattern.states[is_past] = 1  # MCell colours the cells of a two-state rule by their age.
        pattern.warnings.append(say("Colours that are not states of the rule were opened as live cells."))
    if board:
        _place_on_board(pattern, board, wrap == "1")
    return pattern


def _place_on_board(pattern: Pattern, board: str, wraps: bool) -> None:
    """Centre the cells on a board whose size is written as "60x60", rounding as MCell does."""
    width, height = map(whole_number, board.lower().replace(" ", "").partition("x")[::2])
    check_size(width, height)
    _, _, across, down = bounds_of(np.asarray(pattern.cells)) or (0, 0, 0, 0)
    left, top = (-int((side + 1 - length) / 2) for side, length in ((width, across), (height, down)))
    pattern.edges, pattern.rect = "wrap" if wraps else "dead", Rect(left, top, width, height)
