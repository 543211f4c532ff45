"""A frame: one generation as one view sees it, whole, in one deflated message. docs/protocol.md has its layout."""

import zlib

import msgspec
import numpy as np
from msgspec import UNSET, UnsetType

from lifeboard.board import Board
from lifeboard.life.analysis.reasons import lives, neighbour_counts, reason
from lifeboard.life.geometry import Pixels, View
from lifeboard.rooms.protocol.messages import About, FrameHeader, FrameView, Status

LARGE_FRAME_BYTES = 2**16


def encode_frame(
    board: Board, view: View, status: Status, about: About | UnsetType = UNSET, explain: bool = False
) -> bytes:
    """With `explain`, it also has each cell's count of neighbours, and what the rule makes of each count."""
    header = FrameHeader(status, FrameView(str(view.x), str(view.y), *view[2:]), about)
    pixels = board.engine.render(view)
    body = _nibbles(pixels) if view.log2_scale else np.packbits(pixels, bitorder="little").tobytes()
    if explain:
        body += _nibbles(neighbour_counts(board.engine, view.rect))
        header.fates = [
            [(lives(board.rule, alive, count), reason(board.rule, alive, count)) for count in range(9)]
            for alive in (False, True)
        ]
    # Searching a large soup for repeats takes several times as long, and finds none.
    strategy = zlib.Z_RLE if len(body) > LARGE_FRAME_BYTES else zlib.Z_DEFAULT_STRATEGY
    deflate = zlib.compressobj(1, wbits=-15, strategy=strategy)
    return deflate.compress(msgspec.json.encode(header) + b"\n" + body) + deflate.flush()


def _nibbles(pixels: Pixels) -> bytes:
    pairs = np.append(pixels, np.zeros(pixels.size % 2, np.uint8)).view(np.uint16)
    return bytes((pairs | pairs >> 4).astype(np.uint8))
