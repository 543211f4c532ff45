"""A board as bytes: MessagePack, compressed by zlib, whose checksum catches damage.

Taking a board apart is quick, and must be done by the thread that owns it. Packing the parts can be done by any.
"""

import zlib
from collections.abc import Iterator

import msgspec
import numpy as np

from lifeboard.board import Board
from lifeboard.errors import RefusedError
from lifeboard.formats.pattern import About, Annotation, Part
from lifeboard.life.edges import Edges
from lifeboard.life.factory import new_engine
from lifeboard.life.geometry import View
from lifeboard.life.quadtree import SQUARE_SIDE, Quadtree, Squares
from lifeboard.life.quota import Quota
from lifeboard.life.reshape import planted, quadtree_of, squares_of
from lifeboard.life.rules.parsing import stored_rule
from lifeboard.life.state_quadtree import StateQuadtree
from lifeboard.message import Message, from_stored, say, to_stored

DAMAGED = say("Its stored copy is damaged.")
EMPTY_ARRAY, ARRAY_32, BIN_32 = b"\x90", b"\xdd", b"\xc6"
"""MessagePack's first bytes for these types."""
BYTES_AT_ONCE = 2**20


class Parts(msgspec.Struct, frozen=True):
    """This is stored: add fields with defaults, and change none."""

    rule: str
    edges: Edges
    size: tuple[int, int] | None
    generation: str
    name: str
    author: str
    comments: list[str]
    warnings: list[Message]
    cells: list[memoryview]
    """With edges, one item: a bit a cell, lowest first, in reading order. On the plane, a Quadtree's
    blocks and then its levels, as little-endian uint32.

    With 8 `bits`, a bounded board has a byte a cell. The plane then has the places of its Squares, as
    little-endian int64, and the cells of each; or, with `is_tree`, a StateQuadtree's leaves and then its levels."""
    annotations: list[tuple[list[tuple[str, str]], str]] = []
    """Each is its points and its text. Like the generation, a coordinate is decimal text, as it may pass 64 bits."""
    edited: frozenset[Part] = frozenset()
    shift: tuple[str, str] = ("0", "0")
    bits: int = 1
    """The bits in a cell: 1 under a rule of two states that is not a table, and otherwise 8."""
    table: str = ""
    """The text of the rule's file. Empty if the rule is built in, or its name says all of it."""
    is_tree: bool = False


def parts_of(board: Board) -> Parts:
    bits, is_tree = 1 if board.rule.is_two_state else 8, False
    if board.size:
        states = board.engine.states_in(View(0, 0, *board.size))
        cells = [states if bits == 8 else np.packbits(states, bitorder="little")]
    elif bits == 8:
        if isinstance(squares := squares_of(board.engine), Squares):
            cells = [squares.places.astype("<i8"), squares.contents]
        else:
            cells, is_tree = [squares.leaves, *(level.astype("<u4") for level in squares.levels)], True
    else:
        tree = quadtree_of(board.engine)
        cells = [tree.blocks, *(level.astype("<u4") for level in tree.levels)]
    words = board.name, board.author, board.comments, list(board.warning_messages)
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
        bits,
        board.rule.file_to_store,
        is_tree,
    )


def packed(parts: Parts) -> bytes:
    deflate = zlib.compressobj(1, strategy=zlib.Z_RLE)
    return b"".join([*map(deflate.compress, _as_messagepack(parts)), deflate.flush()])


def _as_messagepack(parts: Parts) -> Iterator[bytes | memoryview]:
    """The library would copy a huge board's cells in one call, which holds the GIL and so stops every room."""
    fields = msgspec.structs.asdict(parts)
    del fields["cells"]
    yield msgspec.msgpack.encode(fields | {"cells": []}, enc_hook=to_stored).removesuffix(EMPTY_ARRAY)
    yield ARRAY_32 + len(parts.cells).to_bytes(4)
    for cells in parts.cells:
        yield BIN_32 + len(cells).to_bytes(4)
        yield from (cells[at : at + BYTES_AT_ONCE] for at in range(0, len(cells), BYTES_AT_ONCE))


def unpacked(data: bytes, quota: Quota) -> Board:
    try:
        parts = msgspec.msgpack.decode(zlib.decompress(data), type=Parts, dec_hook=from_stored)
    except (zlib.error, msgspec.DecodeError, TypeError):
        raise RefusedError(DAMAGED) from None
    first, rule = np.frombuffer(parts.cells[0], np.uint8), stored_rule(parts.rule, parts.table)
    if parts.size:
        width, height = parts.size
        states = first if parts.bits == 8 else np.unpackbits(first, count=width * height, bitorder="little")
        engine = new_engine(parts.edges, parts.size, quota, rule)
        engine.paste(states.reshape(height, width), 0, 0)
    elif parts.bits == 8 and not parts.is_tree:
        contents = np.frombuffer(parts.cells[1], np.uint8).reshape(-1, SQUARE_SIDE, SQUARE_SIDE)
        engine = planted(Squares(first.view("<i8").reshape(-1, 2), np.arange(len(contents)), contents), rule, quota)
    else:
        levels = [np.frombuffer(level, "<u4").astype(np.int64).reshape(-1, 4) for level in parts.cells[1:]]
        tree = StateQuadtree(first.reshape(-1, 4), levels) if parts.is_tree else Quadtree(first.reshape(-1, 8), levels)
        engine = planted(tree, rule, quota)
    board = Board(engine, rule, int(parts.generation))
    annotations = (Annotation(tuple((int(x), int(y)) for x, y in points), text) for points, text in parts.annotations)
    board.about = About(parts.name, parts.author, parts.comments, tuple(annotations), parts.edited)
    board.warning_messages, board.shift = parts.warnings, (int(parts.shift[0]), int(parts.shift[1]))
    return board
