"""apgcodes, such as `xq4_153`: strips five rows high, a character for each column."""

import re

import numpy as np

from lifeboard.errors import line_error, on_line, quoted
from lifeboard.formats.parsing.rule_text import take_rule
from lifeboard.formats.parsing.text import line_at, outside_comments
from lifeboard.formats.pattern import Pattern
from lifeboard.life.quota import Quota
from lifeboard.message import say

MAX_APGCODE_CHARACTERS = 1_000_000

_CODE = re.compile(
    r"\b(?:x[spq][0-9]++_(?P<strips>[0-9a-z]++)|(?:yl[0-9]++|ov|zz)_\w++)(?:/(?P<rule>b[\w-]++))?",
    re.I | re.A,
)


def read(text: str, quota: Quota) -> Pattern | None:
    code = outside_comments(_CODE, text)
    if not code:
        return None
    number, strips = line_at(text, code.start()), (code["strips"] or "").lower()
    if not strips:
        raise line_error(
            number, say("The apgcode {text} names a pattern but does not hold its cells.", text=quoted(code[0]))
        )
    if len(strips) > MAX_APGCODE_CHARACTERS:
        raise line_error(
            number, say("This apgcode is past the limit of {most} characters.", most=MAX_APGCODE_CHARACTERS)
        )
    pattern, cells = Pattern("rle"), []
    x = y = 0
    for token in re.findall("y.?|.", strips):
        if token == "y":
            raise line_error(number, say("This apgcode ends in 'y', which needs a count after it."))
        if token == "z":
            x, y = 0, y + 5
        elif token[0] in "wxy":
            x += {"w": 2, "x": 3}.get(token) or 4 + int(token[1], 36)
        else:
            cells += [(x, y + bit) for bit in range(5) if int(token, 32) >> bit & 1]
            x += 1
    quota.check_listable(len(cells))
    pattern.cells = np.array(cells, np.int64).reshape(-1, 2)
    pattern.name(code[0].partition("/")[0].lower())
    with on_line(number):
        take_rule(pattern, code["rule"] or "")
    if outside_comments(_CODE, text, code.end()):
        pattern.warnings.append(say("Only the first apgcode was opened."))
    return pattern
