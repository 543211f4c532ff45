"""The markup that forums, chats and mail put around a pasted pattern. Removing it keeps the line numbers."""

import html
import re
from collections.abc import Iterator

from lifeboard.formats.parsing.text import outside_comments

MAX_BLOCKS = 20
MAX_PASTE_CHARACTERS = 2**20

_OPENER = re.compile(
    r"(?P<fence>```|~~~)[`~]*+(?:[a-z]{0,12} *+\n)?|(?P<tag>\[code\b[^\]\n]{0,40}\])"
    r"|(?P<html><(?:pre|code)\b[^>]{0,200}>)|`",
    re.IGNORECASE,
)
_ROW_WITH_TILDES = re.compile(r"(?m)^(?=[^~\n]*+~)~*+([^~\s])(?:~|\1)*+$")
_CLOSERS = {
    "fence": re.compile(r"(?:```|~~~)[`~]*|\Z"),
    "tag": re.compile(r"\[/code\]|\Z", re.IGNORECASE),
    "html": re.compile(r"</(?:pre|code)>|\Z", re.IGNORECASE),
    None: re.compile(r"`|\Z"),
}


def candidates(text: str) -> Iterator[tuple[str, bool]]:
    """The parts of the text that may hold the pattern, each with whether more blocks of code follow it.

    The likeliest come first: blocks of code, then the whole text, and last any code within a line.
    """
    spans: list[str] = []
    if len(text) <= MAX_PASTE_CHARACTERS:
        text = re.sub(r"(?m)^ *+(?:> ?)+", "", text)
        blocks: list[str] = []
        # Where tildes are cells, a row of them is not the start of a block.
        for block, is_span in () if _ROW_WITH_TILDES.search(text) else _blocks(text):
            if block.strip():
                (spans if is_span else blocks).append(block)
        yield from ((block, index + 1 < len(blocks)) for index, block in enumerate(blocks))
    yield from ((block, False) for block in (text, *spans))


def _blocks(text: str) -> Iterator[tuple[str, bool]]:
    start = 0
    for _ in range(MAX_BLOCKS):
        opener = outside_comments(_OPENER, text, start)
        closer = opener and _CLOSERS[opener.lastgroup].search(text, opener.end())
        if not opener or not closer:
            return
        block = text[opener.end() : closer.start()]
        if opener["html"]:
            block = _without_html(block)
        yield "\n" * text.count("\n", 0, opener.end()) + block, not opener.lastgroup and "\n" not in block
        start = closer.end()


def _without_html(block: str) -> str:
    text = re.sub(r"<[^<>]*>", "", re.sub(r"(?i)<br */?>\n?", "\n", block))
    text = re.sub(r"&(?=#[0-9]{20})", "&amp;", text)  # Python refuses to read a very long number.
    return html.unescape(text).replace("\xa0", " ")
