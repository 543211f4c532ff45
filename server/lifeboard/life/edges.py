"""How the sides of a board are joined.

A Klein bottle has its top and bottom joined with a twist, and a shifted torus with a slide, as in "wrap+7". With
"-sideways", it is the left and right sides that are so joined. These are Golly's bounded grids, cell for cell.
"""

import re
from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta

from lifeboard.errors import PatternError, quoted
from lifeboard.life.geometry import Cells, Size
from lifeboard.message import Message, in_english, say, say_in

_SPELLING = r"^(?:infinite|dead|cross-surface|sphere|(?:wrap|klein)(?:-sideways)?(?:[+-][0-9]{1,9})?)\Z"

Edges = Annotated[str, Meta(pattern=_SPELLING)]
PLAIN_EDGES = ("dead", "wrap", "infinite")
"""The edges that the engines for two states can run."""

_NAMES = {
    "infinite": say_in("edges", "infinite plane"),
    "dead": say_in("edges", "dead edges"),
    "wrap": say_in("edges", "wrapping edges"),
    "klein": say_in("edges", "Klein bottle"),
    "cross-surface": say_in("edges", "cross-surface"),
    "sphere": say_in("edges", "sphere"),
}


class EdgeJoining(NamedTuple):
    kind: str
    is_sideways: bool = False
    shift: int = 0

    def __str__(self) -> str:
        return f"{self.kind}{'-sideways' * self.is_sideways}{f'{self.shift:+}' if self.shift else ''}"


def joining_of(edges: str) -> EdgeJoining:
    if not re.match(_SPELLING, edges):
        raise PatternError(in_english(f"Unknown edges {quoted(edges)}. Choose from {', '.join(_NAMES)}."))
    stem = edges.rstrip("0123456789")
    kind, shift = (stem[:-1], int(edges[len(stem) - 1 :])) if stem != edges else (edges, 0)
    return EdgeJoining(kind.removesuffix("-sideways"), kind.endswith("-sideways"), shift)


def edges_in_words(edges: Edges) -> Message:
    """A name that stands by itself, as after a colon."""
    kind, _, shift = joining_of(edges)
    return say_in("edges", "shifted torus") if kind == "wrap" and shift else _NAMES[kind]


def fitted(edges: Edges, size: Size) -> Edges:
    """The edges, with their shift reduced to fit this size.

    As in Golly, a Klein bottle shifts only by 1, and only along a side of even length.
    """
    kind, is_sideways, shift = joining_of(edges)
    if kind == "sphere" and size[0] != size[1]:
        raise PatternError(
            say(
                "A sphere joins each side to the next, so it must be square, not {width} × {height}.",
                width=str(size[0]),
                height=str(size[1]),
            )
        )
    side = size[is_sideways]
    shift = abs(shift) % side * (1 if shift > 0 else -1)
    if kind == "klein":
        shift = int(shift != 0 and side % 2 == 0)
    return str(EdgeJoining(kind, is_sideways and (kind == "klein" or shift != 0), shift))


def ring_of(edges: Edges, size: Size) -> tuple[Cells, Cells]:
    """The cells just outside the board, and for each the cell that it is joined to. With dead edges there are none."""
    kind, is_sideways, shift = joining_of(edges)
    if kind == "dead":
        return np.empty((0, 2), np.int64), np.empty((0, 2), np.int64)
    order = -1 if is_sideways else 1
    width, height = size[::order]
    across, down = np.arange(-1, width + 1), np.arange(height)
    xs = np.concatenate([across, across, np.full(height, -1), np.full(height, width)])
    ys = np.concatenate([np.full(width + 2, -1), np.full(width + 2, height), down, down])
    is_end, is_side = ys % height != ys, xs % width != xs
    nearest = np.array([xs.clip(0, width - 1), ys.clip(0, height - 1)])
    if kind == "wrap":
        sources = np.array([(xs + shift * (ys // height)) % width, ys % height])
    elif kind == "klein":
        sources = np.array([np.where(is_end, -1 - shift - xs, xs) % width, ys % height])
    else:
        joined = nearest[::-1] if kind == "sphere" else np.array([[width - 1], [height - 1]]) - nearest
        sources = np.where(is_end & is_side, nearest, joined)
    return np.array([xs, ys], np.int64)[::order].T, sources.astype(np.int64)[::order].T
