"""What the page and the marker say to each other."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from lifeboard.learn.mistakes import Mistake
from lifeboard.life.in_place import Rows
from lifeboard.message import Message, in_turn, say

MAX_SIDE = 70
MAX_BATCHES = 24
MAX_RESULTS_BYTES = 4 * 2**20

Cell = int | Annotated[str, Meta(max_length=8)]
"""A cell that is no small whole number comes as the start of its repr."""
Cells = Annotated[
    list[Annotated[list[Cell], Meta(min_length=1, max_length=MAX_SIDE)]], Meta(min_length=1, max_length=MAX_SIDE)
]
VerdictName = Literal["Right", "Not in place", "Wrong", "Error"]


class Batch(Struct):
    """Boards to call the function on."""

    boards: list[Rows]
    measures: bool = False


class CallResult(Struct):
    written: Cells | None
    """The board after the call. Like `returned`, it is None if it is not a table of cells."""
    returned: Cells | None
    extra_bytes: Annotated[int, Meta(ge=0, le=2**32)] = 0


class Failure(Struct):
    message: Annotated[str, Meta(max_length=500)]
    line: Annotated[int, Meta(ge=0, le=2**32)] | None


class BatchResult(Struct):
    values: list[CallResult]
    """One for each board, up to the one that failed."""
    failure: Failure | None
    has_loaded: bool


BatchResults = Annotated[list[BatchResult], Meta(max_length=MAX_BATCHES)]


class Example(Struct):
    """A board that the program fails on, or the one that is shown with the task."""

    before: Rows
    expected: Rows
    got: Cells | None = None
    reason: str = ""


class Memory(Struct):
    side: int
    extra_bytes: int


class Marking(Struct):
    verdict: VerdictName
    summary: str
    line: int | None = None
    example: Example | None = None
    mistakes: list[Mistake] = []
    memory: list[Memory] = []
    notes: list[str] = []

    @property
    def brief(self) -> Message:
        """The verdict and its cause, for a table."""
        mistakes = in_turn([say(mistake.name) for mistake in self.mistakes], "{first} or {second}")
        verdict, cause = say(self.verdict), mistakes if self.mistakes else self.summary
        if self.verdict == "Right":
            return verdict
        if self.line:
            return say("{verdict} at line {line}: {cause}", verdict=verdict, line=str(self.line), cause=cause)
        return say("{verdict}: {cause}", verdict=verdict, cause=cause)


class MarkingReply(Struct):
    """Either more boards to run, or the verdict. With neither, the page is to wait a little and ask again."""

    batch: Batch | None = None
    marking: Marking | None = None


class Preview(Struct):
    generations: list[Rows]
    """A drawing, and what a right program makes of it."""
    note: str
