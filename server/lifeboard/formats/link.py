"""A small board inside an address: its RLE, compressed by zlib, in URL-safe base 64 without padding."""

import base64
import zlib

from lifeboard.errors import PatternError
from lifeboard.formats import rle
from lifeboard.formats.parsing.parts import joined
from lifeboard.formats.pattern import WritableBoard
from lifeboard.message import say

MAX_LINK_CHARACTERS = 4000
MAX_CELLS = 100_000


def packed(board: WritableBoard) -> str:
    if board.engine.population <= MAX_CELLS:
        text = base64.urlsafe_b64encode(zlib.compress(joined(rle.write(board)).encode(), 9)).decode().rstrip("=")
        if len(text) <= MAX_LINK_CHARACTERS:
            return text
        if sum(map(len, board.about.comments)) > MAX_LINK_CHARACTERS:
            raise PatternError(say("With its notes, this pattern is too large for a link. Download it as RLE instead."))
    raise PatternError(say("This pattern is too large for a link. Download it as RLE instead."))


def unpacked(text: str) -> bytes:
    if len(text) > MAX_LINK_CHARACTERS:
        raise PatternError(say("This link is past the limit of {most} characters.", most=MAX_LINK_CHARACTERS))
    try:
        return zlib.decompress(base64.urlsafe_b64decode(text + "=="))
    except (ValueError, zlib.error):
        raise PatternError(say("This link is damaged. Part of it may have been cut off in copying.")) from None
