"""Telling the formats apart, by content alone."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from lifeboard.errors import PatternError, on_line, quoted
from lifeboard.formats import apgcode, bitmap, coordinates, life105, life106, macrocell, mcell, plaintext, rle
from lifeboard.formats.archive import Archive
from lifeboard.formats.embedded import embedded_in
from lifeboard.formats.parsing.packing import ZIP, check_file_size, unzipped
from lifeboard.formats.parsing.rule_text import RULE_LINE, STRAY_RULE, take_rule
from lifeboard.formats.parsing.text import decoded, line_at, sniff
from lifeboard.formats.parsing.viewer_script import SCRIPT_DROPPED
from lifeboard.formats.parsing.wrappers import candidates
from lifeboard.formats.pattern import Pattern
from lifeboard.formats.printed import opening
from lifeboard.formats.states.rule_files import without_rule_file
from lifeboard.formats.writers import DIALECTS
from lifeboard.life.quota import Quota
from lifeboard.life.rules.lookup import FindTable, find_among, first_of, no_tables
from lifeboard.life.rules.rule_file import name_in
from lifeboard.message import Message, say

Reader = Callable[[str, Quota], Pattern | None]
"""A reader returns None if the text is not in its format."""

# The readers are tried in order, so the formats that are easiest to recognise come first.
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
_SVG = re.compile(r"\s*+(?:<[?!][^>]{0,999}+>\s*+){0,9}<svg\b")
_OUR_PAGE = '<meta name="generator" content="Lifeboard">'


def read(data: str | bytes, quota: Quota, find_table: FindTable = no_tables) -> Pattern:
    """The pattern in a file of any format. It may be inside a zip, a gzip file, or our own picture or web page."""
    notes, max_bytes = list[Message](), quota.max_file_bytes
    check_file_size(len(data), max_bytes)
    if not isinstance(data, str) and data.startswith(ZIP):
        archive = Archive(bytes(data))
        (data, notes), find_table = archive.first_pattern(max_bytes), first_of(archive.find_table, find_table)
    data = data if isinstance(data, str) else unzipped(bytes(data), max_bytes)
    quota.check_job_size(len(data))
    picture = bitmap.read(data, quota) if isinstance(data, bytes) else None
    if isinstance(picture, Pattern):
        return picture
    text = decoded(picture or data, max_bytes)
    if _SVG.match(text):
        if not (embedded := embedded_in(text)):
            raise PatternError(say("This SVG has no pattern inside, as Lifeboard's own have. Save it as PNG."))
        text = decoded(embedded.file(), max_bytes)
    elif _OUR_PAGE in text[:1000]:
        if not (embedded := embedded_in(text)):
            raise PatternError(say("This web page holds a lesson or a gallery, not a board. Open it in a browser."))
        text = decoded(embedded.file(), max_bytes)
    quota.check_job_size(len(text))
    pattern = _read_text(text, quota, find_table)
    pattern.warnings += notes
    return pattern


def text_readers(find_table: FindTable = no_tables) -> list[Reader]:
    return [*(partial(reader, find_table=find_table) for reader in READERS_OF_ANY_RULE), *READERS_OF_TWO_STATES]


def _read_text(text: str, quota: Quota, find_table: FindTable) -> Pattern:
    text, table = without_rule_file(text)
    find_table = first_of(find_among([table] if table else []), find_table)
    first_line = re.search(r"\S[^\n]{0,80}", text)
    if table and not first_line:
        raise PatternError(say("This is the rule {rule}, with no pattern.", rule=quoted(name_in(table))))
    if not first_line:
        raise PatternError(say("There is nothing to open: the text is empty."))
    for block, more_follow in candidates(text):
        for reader in (bitmap.read_text, *text_readers(find_table)):
            if pattern := reader(block, quota):
                _take_stated_rule(pattern, text, find_table)
                pattern.warnings += _what_was_ignored(pattern, text, more_follow)
                return pattern
    raise PatternError(
        say(
            "This is in no format that Lifeboard knows: it starts with {text}. "
            "It has no RLE, no rows of cells and no list of coordinates.",
            text=quoted(first_line[0]),
        )
    )


def _take_stated_rule(pattern: Pattern, text: str, find_table: FindTable) -> None:
    """A format with no place for a rule may still state one, in a line such as "!Rule: B36/S23"."""
    if not DIALECTS[pattern.format].keeps_rule and (line := sniff(RULE_LINE, text)):
        with on_line(line_at(text, line.start(1))):
            take_rule(pattern, line[1], find_table)
        pattern.about.comments = [comment for comment in pattern.about.comments if not RULE_LINE.match(comment)]


def _what_was_ignored(pattern: Pattern, text: str, more_blocks: bool) -> Iterator[Message]:
    if "".join(pattern.script).strip():
        yield SCRIPT_DROPPED
    if more_blocks:
        yield say("The text has several blocks of code. Only the first pattern was opened.")
    rule = None if DIALECTS[pattern.format].keeps_rule else sniff(STRAY_RULE, text)
    if rule and rule[1].upper() != str(pattern.rule) and not sniff(RULE_LINE, text):
        yield say(
            "The text mentions the rule {rule}. To use it, give it a line such as 'Rule: B36/S23'.",
            rule=quoted(rule[1]),
        )
