"""The formats that a board can be written in, and what each of them cannot keep."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from lifeboard.errors import PatternError
from lifeboard.formats import life105, life106, macrocell, plaintext, rle
from lifeboard.formats.parsing.parts import Parts, as_lines, extent_of, spelt_rows
from lifeboard.formats.pattern import WritableBoard
from lifeboard.life.edges import Edges
from lifeboard.life.rules.two_state import LIFE
from lifeboard.message import Message, Words, either, in_turn, say, say_in

GOLLY_REACH = 10**9
SEPARATORS = {"tabs": "\t", "semicolons": ";", "commas": ",", "spaces": " ", "digits": ""}

_LOST_EDGES = {
    "infinite": say_in("what a format cannot keep", "the infinite plane"),
    "dead": say_in("what a format cannot keep", "the dead edges"),
    "wrap": say_in("what a format cannot keep", "the wrapping edges"),
}


@dataclass(frozen=True)
class Format:
    title: Words
    extension: str
    write: Callable[[WritableBoard], Parts[str]]
    keeps_edges: Edges | None = "dead"
    """The only edges that the format can record. None means that it records any edges, and many states too."""
    keeps_rule: bool = False
    golly_reads: bool = False

    def parts(self, board: WritableBoard) -> Parts[str]:
        if refusal := self.refusal(board):
            raise PatternError(refusal)
        return self.write(board)

    def refusal(self, board: WritableBoard) -> Message | None:
        if board.rule.states == 2 or not self.keeps_edges:
            return None
        return say(
            "{format} cannot hold the {states} states of the rule {rule}. RLE and macrocell can.",
            format=self.title,
            states=board.rule.states,
            rule=str(board.rule),
        )

    def caveat(self, board: WritableBoard) -> Message | None:
        """A sentence on what would be lost, if anything."""
        about, is_rle, lost = board.about, self.write is rle.write, list[Message]()
        if not self.keeps_rule and board.rule != LIFE:
            lost.append(say_in("what a format cannot keep", "the rule {rule}", rule=str(board.rule)))
        if self.keeps_rule and board.rule.file_to_store and not is_rle:
            lost.append(say_in("what a format cannot keep", "the rule's table"))
        if self.keeps_edges not in (None, board.engine.edges):
            lost.append(_LOST_EDGES.get(board.engine.edges, say_in("what a format cannot keep", "the joined edges")))
        if about.annotations and not is_rle:
            lost.append(say_in("what a format cannot keep", "labels and arrows"))
        if self.write not in (rle.write, plaintext.write, macrocell.write):
            if about.author and "author" in about.edited:
                lost.append(say_in("what a format cannot keep", "the author"))
            if about.comments and "comments" in about.edited:
                lost.append(say_in("what a format cannot keep", "the notes"))
        sentences = (
            [say("{format} cannot keep {things}. RLE can.", format=self.title, things=either(lost))] if lost else []
        )
        x, y, width, height = extent_of(board.engine)
        if self.golly_reads and self.write is not macrocell.write and max(-x, -y, x + width, y + height) > GOLLY_REACH:
            sentences.append(say("Golly misplaces cells beyond ±10^9 in this format. For Golly, use macrocell."))
        return in_turn(sentences) or None


def _json(board: WritableBoard) -> Parts[str]:
    for index, (done, row) in enumerate(spelt_rows(board.engine, "0", "1", ",")):
        yield done, f"{',' if index else '['}[{row}]"
    yield 1, "]\n"


def _grid(board: WritableBoard, dead: str = "-", alive: str = "X", between: str = "") -> Parts[str]:
    rect = extent_of(board.engine)
    return as_lines([str(rect.height), str(rect.width)], spelt_rows(board.engine, dead, alive, between))


def _kata(board: WritableBoard) -> Parts[str]:
    rect = extent_of(board.engine)
    return as_lines(
        [f"Generation {board.generation}:", f"{rect.height} {rect.width}"], spelt_rows(board.engine, ".", "*")
    )


def _sheet(board: WritableBoard, separator: str) -> Parts[str]:
    return as_lines([], spelt_rows(board.engine, "0", "1", separator))


FORMATS = {
    "rle": Format("RLE", "rle", rle.write, None, keeps_rule=True, golly_reads=True),
    "cells": Format(say_in("format", "Plaintext"), "cells", plaintext.write, "infinite", golly_reads=True),
    "life106": Format("Life 1.06", "lif", life106.write, "infinite", golly_reads=True),
    "mc": Format("Macrocell", "mc", macrocell.write, None, keeps_rule=True, golly_reads=True),
    "json": Format(say_in("format", "JSON rows"), "json", _json),
    "grid": Format(say_in("format", "Course grid"), "txt", _grid),
}

# These extra formats are used only to write a board back in the form in which it was read.
DIALECTS = FORMATS | {
    "life105": Format("Life 1.05", "lif", life105.write, "infinite", keeps_rule=True),
    "kata": Format("Course grid", "txt", _kata),
    "booleans": Format("Course grid", "txt", partial(_grid, dead="false", alive="true", between=" ")),
    **{
        name: Format("A sheet of 0 and 1", "csv", partial(_sheet, separator=separator))
        for name, separator in SEPARATORS.items()
    },
}
