"""Telling the formats apart, by content alone."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from lifeboard.errors import PatternError, quoted
from lifeboard.formats import apgcode, bitmap, coordinates, life105, life106, macrocell, mcell, plaintext, rle
from lifeboard.formats.parsing.rule_text import STRAY_RULE
from lifeboard.formats.parsing.text import decoded, sniff, unzipped
from lifeboard.formats.parsing.viewer_script import SCRIPT_DROPPED
from lifeboard.formats.parsing.wrappers import candidates
from lifeboard.formats.pattern import Pattern
from lifeboard.formats.printed import opening
from lifeboard.formats.states.rule_files import without_rule_file
from lifeboard.formats.writers import DIALECTS
from lifeboard.life.quota import Quota
from lifeboard.life.rules.lookup import FindTable, find_among, first_of, no_tables
from lifeboard.life.rules.rule_file import name_in

Reader = Callable[[str, Quota], Pattern | None]
"""It returns None for what is not its format."""

# Those with the surest signs come first.
READERS_OF_ANY_RULE = mcell.read, rle.read, macrocell.read
READERS_OF_TWO_STATES: tuple[Reader, ...] = (
    life105.read,
    life106.read,
    coordinates.read,
    opening.read_lists,
    apgcode.read,
    rle.read_bare,
    plaintext.read,
    opening.read_lines,
)


def read(data: str | bytes, quota: Quota, find_table: FindTable = no_tables) -> Pattern:
    data = data if isinstance(data, str) else unzipped(bytes(data), quota.max_file_bytes)
    quota.check_job_size(len(data))
    if isinstance(data, bytes) and (pattern := bitmap.read(data, quota)):
        return pattern
    text, table = without_rule_file(decoded(data, quota.max_file_bytes))
    find_table = first_of(find_among([table] if table else []), find_table)
    first_line = re.search(r"\S[^\n]{0,80}", text)
    if table and not first_line:
        raise PatternError(f"This is the rule {quoted(name_in(table))}, with no pattern.")
    if not first_line:
        raise PatternError("There is nothing to open: the text is empty.")
    with_tables = [partial(reader, find_table=find_table) for reader in READERS_OF_ANY_RULE]
    readers: list[Reader] = [bitmap.read_text, *with_tables, *READERS_OF_TWO_STATES]
    for block, more_follow in candidates(text):
        for reader in readers:
            if pattern := reader(block, quota):
                pattern.warnings += _what_was_ignored(pattern, text, more_follow)
                return pattern
    raise PatternError(
        f"This is in no format that Lifeboard knows: it starts with {quoted(first_line[0])}. "
        "It has no RLE, no rows of cells and no list of coordinates."
    )


def _what_was_ignored(pattern: Pattern, text: str, more_blocks: bool) -> Iterator[str]:
    if "".join(pattern.script).strip():
        yield SCRIPT_DROPPED
    if more_blocks:
        yield "The text has several blocks of code. Only the first pattern was opened."
    rule = None if DIALECTS[pattern.format].keeps_rule else sniff(STRAY_RULE, text)
    if rule and rule[1].upper() != str(pattern.rule):
        yield f"This format has no rule, so {quoted(rule[1])} was not applied."
