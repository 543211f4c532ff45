"""A board as bytes: MessagePack, compressed by zlib, whose checksum catches damage.

Taking a board apart is quick, and must be done by the thread that owns it. Packing the parts can be done by any.
"""

import zlib

import msgspec
import numpy as np

from lifeboard.board import Board
from lifeboard.errors import PatternError
from lifeboard.formats.pattern import About, Annotation, Part
from lifeboard.life.factory import new_engine, new_plane
from lifeboard.life.geometry import Edges, View
from lifeboard.life.quadtree import Quadtree
from lifeboard.life.quota import Quota
from lifeboard.life.reshape import on_plane
from lifeboard.life.rule_parsing import parse_rule


class Parts(msgspec.Struct, frozen=True):
    """This is stored: add fields with defaults, and change none."""

    rule: str
    edges: Edges
    size: tuple[int, int] | None
    generation: str
    name: str
    author: str
    comments: list[str]
    warnings: list[str]
    cells: list[memoryview]
    """With edges, one item: a bit a cell, lowest first, in reading order. On the plane, a Quadtree's
    blocks and then its levels, as little-endian uint32."""
    annotations: list[tuple[list[tuple[str, str]], str]] = []
    """Each is its points and its text. Like the generation, a coordinate is decimal text, as it may pass 64 bits."""
    edited: frozenset[Part] = frozenset()
    shift: tuple[str, str] = ("0", "0")


def parts_of(board: Board) -> Parts:
    if board.size:
        cells = [np.packbits(board.engine.render(View(0, 0, *board.size)), bitorder="little")]
    else:
        tree = on_plane(board.engine).quadtree()
        cells = [tree.blocks, *(level.astype("<u4") for level in tree.levels)]
    words = board.name, board.author, board.comments, list(board.warnings)
    return Parts(
        str(board.rule),
        board.edges,
        board.size,
        str(board.generation),
        *words,
        [array.ravel().view(np.uint8).data for array in cells],
        [([(str(x), str(y)) for x, y in points], text) for points, text in board.about.annotations],
        board.about.edited,
        (str(board.shift[0]), str(board.shift[1])),
    )


def packed(parts: Parts) -> bytes:
    deflate = zlib.compressobj(1, strategy=zlib.Z_RLE)
    return deflate.compress(msgspec.msgpack.encode(parts)) + deflate.flush()


def unpacked(data: bytes, quota: Quota) -> Board:
    try:
        parts = msgspec.msgpack.decode(zlib.decompress(data), type=Parts)
    except (zlib.error, msgspec.DecodeError, TypeError):
        raise PatternError("Its stored copy is damaged.") from None
    first = np.frombuffer(parts.cells[0], np.uint8)
    if parts.size:
        width, height = parts.size
        engine = new_engine(parts.edges, parts.size, quota)
        engine.paste(np.unpackbits(first, count=width * height, bitorder="little").reshape(height, width), 0, 0)
    else:
        levels = [np.frombuffer(level, "<u4").astype(np.int64).reshape(-1, 4) for level in parts.cells[1:]]
        engine = plane = new_plane(quota)
        plane.plant(Quadtree(first.reshape(-1, 8), levels))
    board = Board(engine, parse_rule(parts.rule), int(parts.generation))
    annotations = (Annotation(tuple((int(x), int(y)) for x, y in points), text) for points, text in parts.annotations)
    board.about = About(parts.name, parts.author, parts.comments, tuple(annotations), parts.edited)
    board.warnings, board.shift = parts.warnings, (int(parts.shift[0]), int(parts.shift[1]))
    return board
