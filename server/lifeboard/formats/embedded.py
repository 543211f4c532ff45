"""The pattern that Lifeboard's own pictures and web pages carry, so that they open as the same board.

It is one word: a tag, a checksum of the pixels, and the pattern's file, gzipped and in base 64. A picture editor may
keep the word while it changes the pixels, which the checksum shows.
"""

import base64
import gzip
import io
import re
from typing import NamedTuple

from lifeboard.errors import PatternError
from lifeboard.formats.pattern import WritableBoard
from lifeboard.formats.states.rule_files import table_to_append
from lifeboard.formats.writers import FORMATS
from lifeboard.life.limits import MAX_FILE_BYTES
from lifeboard.life.quota import GUEST_LISTED_CELLS
from lifeboard.message import say

MAX_PACKED_BYTES = 2**20

_TAG = "lifeboard-pattern"
_WORD = re.compile(rf"(?:^|\n|<metadata>){_TAG}:([0-9]{{1,10}}):([A-Za-z0-9+/=]*+)(?:\Z|</metadata>)")


class Embedded(NamedTuple):
    checksum: int
    code: str

    def file(self) -> bytes:
        if not self.code:
            raise PatternError(say("This board was too large for its picture to hold it. Open its RLE or macrocell."))
        try:
            return base64.b64decode(self.code)
        except ValueError:
            raise PatternError(say("The pattern inside this picture is damaged.")) from None


def word_for(board: WritableBoard, checksum: int = 0) -> str:
    return f"{_TAG}:{checksum}:{base64.b64encode(_packed(board)).decode()}"


def embedded_in(text: str) -> Embedded | None:
    match = _WORD.search(text) if _TAG in text else None
    return Embedded(int(match[1]), match[2]) if match else None


def _packed(board: WritableBoard) -> bytes:
    """The board's file, gzipped, or no bytes if the board is too large."""
    is_vast = not board.engine.size and board.engine.population > GUEST_LISTED_CELLS
    packed = io.BytesIO()
    try:
        with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6, mtime=0) as file:
            for _, text in FORMATS["mc" if is_vast else "rle"].parts(board):
                file.write(text.encode())
                if packed.tell() > MAX_PACKED_BYTES or file.tell() > MAX_FILE_BYTES:
                    return b""
            file.write(table_to_append(board.rule).encode() if is_vast else b"")
    except PatternError:
        return b""
    return packed.getvalue()
