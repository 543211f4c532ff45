"""The formats that a board can be written in, and what each of them cannot keep."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from lifeboard.errors import PatternError
from lifeboard.formats import life105, life106, macrocell, plaintext, rle
from lifeboard.formats.parsing.parts import Parts, as_lines, extent_of, spelt_rows
from lifeboard.formats.pattern import WritableBoard
from lifeboard.life.edges import Edges, edges_in_words
from lifeboard.life.rules.two_state import LIFE

GOLLY_REACH = 10**9
SEPARATORS = {"tabs": "\t", "semicolons": ";", "commas": ",", "spaces": " ", "digits": ""}


@dataclass(frozen=True)
class Format:
    title: str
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

    def refusal(self, board: WritableBoard) -> str | None:
        if board.rule.states == 2 or not self.keeps_edges:
            return None
        return (
            f"{self.title} cannot hold the {board.rule.states} states of the rule {board.rule}. RLE and macrocell can."
        )

    def caveat(self, board: WritableBoard) -> str | None:
        """A sentence on what would be lost, if anything."""
        lost = [] if self.keeps_rule or board.rule == LIFE else [f"the rule {board.rule}"]
        lost += (
            ["the rule's table"] if self.keeps_rule and board.rule.file_to_store and self.write is not rle.write else []
        )
        lost += [] if self.keeps_edges in (None, board.engine.edges) else [f"the {edges_in_words(board.engine.edges)}"]
        lost += ["labels and arrows"] if board.about.annotations and self.write is not rle.write else []
        if self.write not in (rle.write, plaintext.write, macrocell.write):
            about = board.about
            lost += ["the author"] if about.author and "author" in about.edited else []
            lost += ["the notes"] if about.comments and "comments" in about.edited else []
        sentences = [f"{self.title} cannot keep {' or '.join(lost)}. RLE can."] if lost else []
        x, y, width, height = extent_of(board.engine)
        if self.golly_reads and self.write is not macrocell.write and max(-x, -y, x + width, y + height) > GOLLY_REACH:
            sentences.append("Golly misplaces cells beyond ±10^9 in this format. For Golly, use macrocell.")
        return " ".join(sentences) or None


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
    "cells": Format("Plaintext", "cells", plaintext.write, "infinite", golly_reads=True),
    "life106": Format("Life 1.06", "lif", life106.write, "infinite", golly_reads=True),
    "mc": Format("Macrocell", "mc", macrocell.write, None, keeps_rule=True, golly_reads=True),
    "json": Format("JSON rows", "json", _json),
    "grid": Format("Course grid", "txt", _grid),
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
