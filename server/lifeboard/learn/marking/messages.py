"""What the page and the marker say to each other."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from lifeboard.learn.marking.harness.finding import MOST_LISTED
from lifeboard.learn.marking.harness.forms import MAX_RESULT_SIDE
from lifeboard.learn.marking.harness.program import MAX_NAME_CHARACTERS, MOST_NOTED
from lifeboard.learn.mistakes import Mistake
from lifeboard.life.in_place import Rows
from lifeboard.message import Message, Words, either, say, say_in

MAX_BATCHES = 24
MAX_RESULTS_BYTES = 4 * 2**20

ResultCell = int | Annotated[str, Meta(max_length=8)]
"""A cell that is not a small whole number is sent as the start of its repr."""
ResultCells = Annotated[
    list[Annotated[list[ResultCell], Meta(min_length=1, max_length=MAX_RESULT_SIDE)]],
    Meta(min_length=1, max_length=MAX_RESULT_SIDE),
]
VerdictName = Literal["Right", "Not in place", "Wrong", "Error"]

_VERDICTS: dict[VerdictName, Message] = {
    "Right": say_in("verdict on a program", "Right"),
    "Not in place": say_in("verdict on a program", "Not in place"),
    "Wrong": say_in("verdict on a program", "Wrong"),
    "Error": say_in("verdict on a program", "Error"),
}
Method = Literal["call", "far", "measure", "observe"]
"""A method of the harness's `Caller`."""
FunctionName = Annotated[str, Meta(max_length=MAX_NAME_CHARACTERS)]


class Brief(Struct):
    """What the harness needs in order to tell which of a file's functions is meant for the task."""

    boards: list[tuple[Rows, Rows]]
    """Each with its next generation."""
    takes_set: bool
    in_place: bool


class Batch(Struct):
    """Boards to call the function on."""

    boards: list[Rows]
    method: Method = "call"


class CallResult(Struct):
    written: ResultCells | None
    """The board after the call. Like `returned`, it is None if it is not a table of cells."""
    returned: ResultCells | None
    extra_bytes: Annotated[int, Meta(ge=0, le=2**32)] = 0
    has_strays: bool = False
    """Whether a set of cells has any that are off the board that it is drawn on here."""
    marks: ResultCells | None = None
    """If the call was observed, the last value other than 0 and 1 that each cell held, or else its first state."""
    loops_again: bool = False
    """If the call was observed, whether a new loop ran after the last change to the board."""


class Failure(Struct):
    message: Annotated[str, Meta(max_length=500)]
    line: Annotated[int, Meta(ge=0, le=2**32)] | None
    cause: Literal["python 2", "slashes", "library", "input", "no function", "time", "memory"] | None = None
    elsewhere: tuple[Annotated[str, Meta(max_length=200)], int] | None = None
    """The file and line that failed, if that is not the program's own file."""
    functions: Annotated[list[Annotated[str, Meta(max_length=200)]], Meta(max_length=MOST_LISTED)] = []
    """If no function fits the task, the signatures of those that there are."""


class Loading(Struct):
    function: FunctionName
    others: Annotated[list[FunctionName], Meta(max_length=MOST_NOTED)]
    """The other functions that could have been meant."""
    skipped: Annotated[list[Failure], Meta(max_length=MOST_NOTED)]
    """Why statements outside the function failed."""
    sizes: Annotated[list[FunctionName], Meta(max_length=MOST_NOTED)] = []
    """The globals that are set to the size of each board, because the function reads its size from them."""


class BatchResult(Struct):
    values: list[CallResult]
    """The result for each board, stopping before the board on which the program failed."""
    failure: Failure | None
    has_loaded: bool
    loading: Loading | None = None


BatchResults = Annotated[list[BatchResult], Meta(max_length=MAX_BATCHES)]


class Example(Struct):
    """A board that the program fails on, or the one that is shown with the task."""

    before: Rows
    expected: Rows
    got: ResultCells | None = None
    reason: Words = ""


class MemoryUse(Struct):
    side: int
    extra_bytes: int


class Marking(Struct):
    verdict: VerdictName
    summary: Words
    line: int | None = None
    example: Example | None = None
    mistakes: list[Mistake] = []
    memory: list[MemoryUse] = []
    notes: Sequence[Words] = []
    remarks: Sequence[Words] = []
    """Which of a file's functions was marked, and what was skipped of the script round it."""

    def __str__(self) -> str:
        """All that the page says of it, as plain text."""
        lines = [
            f"{self.verdict} at line {self.line}: {self.summary}" if self.line else f"{self.verdict}: {self.summary}"
        ]
        lines += [f"{str(one.name)[0].upper()}{str(one.name)[1:]}. {one.advice}" for one in self.mistakes]
        if example := self.example:
            shown = {"Before": example.before, "Expected": example.expected, "Got": example.got}
            lines += [*(f"{label}: {rows}" for label, rows in shown.items() if rows), str(example.reason)]
        return "\n".join(filter(None, [*lines, *map(str, self.notes)]))

    @property
    def brief(self) -> Message:
        """The verdict and its cause, for a table."""
        verdict = _VERDICTS[self.verdict]
        cause = either(mistake.name for mistake in self.mistakes) if self.mistakes else self.summary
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
    note: Words
