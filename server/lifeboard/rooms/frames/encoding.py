"""A frame: one generation as one view sees it, whole, in one deflated message.

docs/contributing/protocol.md has its layout.
"""

import zlib
from functools import lru_cache

import numpy as np
from msgspec import UNSET, UnsetType

from lifeboard.board import Board
from lifeboard.languages import ENGLISH, Language
from lifeboard.life.analysis.reasons import blocks_in, fates_under
from lifeboard.life.geometry import Pixels, View
from lifeboard.life.rules.two_state import TwoStateRule, two_state
from lifeboard.rooms.protocol.messages import About, FrameHeader, FrameView, Status

LARGE_FRAME_BYTES = 2**16


def encode_frame(
    board: Board,
    view: View,
    status: Status,
    about: About | UnsetType = UNSET,
    explain: bool = False,
    language: Language = ENGLISH,
) -> bytes:
    """With `explain`, it also has a list of the rule's fates, and each cell's place in that list.

    Only a TwoStateRule has such fates.
    """
    if board.rule.states > 2:
        bits, body = 8, board.engine.states_in(view).tobytes()
    elif view.log2_scale:
        bits, body = 4, _nibbles(board.engine.render(view))
    else:
        bits, body = 1, np.packbits(board.engine.render(view), bitorder="little").tobytes()
    header = FrameHeader(status, FrameView(str(view.x), str(view.y), *view[2:], bits), about)
    if explain and board.rule.is_two_state:
        header.fates, places = distinct_fates(two_state(board.rule, "explanation"), language)
        body += places[blocks_in(board.engine, view.rect)].tobytes()
    # Searching a large soup for repeats takes several times as long, and finds none.
    strategy = zlib.Z_RLE if len(body) > LARGE_FRAME_BYTES else zlib.Z_DEFAULT_STRATEGY
    deflate = zlib.compressobj(1, wbits=-15, strategy=strategy)
    return deflate.compress(language.json(header) + b"\n" + body) + deflate.flush()


@lru_cache(maxsize=32)
def distinct_fates(rule: TwoStateRule, language: Language) -> tuple[list[tuple[int, bool, str]], Pixels]:
    """The rule's different fates, at most 102, and for each block of 3 × 3 cells the index of its fate."""
    fates = [(count, lives, language.words(reason)) for count, lives, reason in fates_under(rule)]
    distinct = sorted(set(fates))
    return list(distinct), np.array(list(map(distinct.index, fates)), np.uint8)


def _nibbles(pixels: Pixels) -> bytes:
    pairs = np.append(pixels, np.zeros(pixels.size % 2, np.uint8)).view(np.uint16)
    return bytes((pairs | pairs >> 4).astype(np.uint8))
