"""Telling the formats apart, by content alone."""

import re
from collections.abc import Iterator

from lifeboard.errors import PatternError, quoted
from lifeboard.formats import (
    apgcode,
    course_grid,
    json_rows,
    life105,
    life106,
    macrocell,
    plaintext,
    rle,
    sheet,
)
from lifeboard.formats.parsing.rule_text import STRAY_RULE
from lifeboard.formats.parsing.text import decoded, sniff
from lifeboard.formats.parsing.viewer_script import SCRIPT_DROPPED
from lifeboard.formats.parsing.wrappers import candidates
from lifeboard.formats.pattern import Pattern
from lifeboard.formats.writers import DIALECTS
from lifeboard.life.quota import Quota

# A reader returns None for what is not its format. Those with the surest signs come first.
READERS = (
    rle.read,
    macrocell.read,
    life105.read,
    life106.read,
    json_rows.read,
    apgcode.read,
    rle.read_bare,
    course_grid.read,
    plaintext.read,
    sheet.read,
)


def read(data: str | bytes, quota: Quota) -> Pattern:
    text = decoded(data, quota.max_file_bytes)
    first_line = re.search(r"\S[^\n]{0,80}", text)
    if not first_line:
        raise PatternError("There is nothing to open: the text is empty.")
    if first_line[0].lower().startswith("#mcell"):
        raise PatternError("This is MCell's format, which Lifeboard does not read. Golly can save it as RLE.")
    for block, more_follow in candidates(text):
        for reader in READERS:
            if pattern := reader(block, quota):
                pattern.warnings += _what_was_ignored(pattern, text, more_follow)
                return pattern
    raise PatternError(
        f"This is in no format that Lifeboard knows: it starts with {quoted(first_line[0])}. "
        "Try RLE, such as bo$2bo$3o!, or rows of '.' and 'O'."
    )


def _what_was_ignored(pattern: Pattern, text: str, more_blocks: bool) -> Iterator[str]:
    if "".join(pattern.script).strip():
        yield SCRIPT_DROPPED
    if more_blocks:
        yield "The text has several blocks of code. Only the first pattern was opened."
    rule = None if DIALECTS[pattern.format].keeps_rule else sniff(STRAY_RULE, text)
    if rule and rule[1].upper() != str(pattern.rule):
        yield f"This format has no rule, so {quoted(rule[1])} was not applied."
