"""One line of time: where a board started, and each edit since. Every other generation follows from those.

A timeline never changes; a changed one is a new value that shares its checkpoints. So Undo just keeps the old one.
"""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter
from random import getrandbits

from lifeboard.board import Board
from lifeboard.library.scenes import Scene
from lifeboard.rooms.game.strokes import Strokes

MOST_SAMPLES = 600


@dataclass(frozen=True)
class Presentation:
    """What goes with a board's cells through Undo and replay: how pages show it, and who drew on it."""

    placement: int
    """Changes when the cells are given new coordinates, after which a page must find them again."""
    scene: Scene | None = None
    caption: bool = False
    is_drawn: bool = False
    """Whether someone has drawn on it since it was opened, cleared or filled."""
    strokes: Strokes = ()
    fills_screen: bool = False
    """Whether the board was made to the size of a screen, and so should be shown from edge to edge there."""
    is_greeting: bool = False
    """Whether it began as the pattern that a new board shows, and has not been cleared or filled since."""
    is_by_hand: bool = False
    """Whether its cells come from its user's strokes and words, and none from a stamp, a file, chance or a guest."""


class Checkpoint:
    """A frozen copy of a board."""

    is_drawing = False
    """Whether a person drew these cells at this generation, so that it may be the only copy of their work."""
    has_own_words = False
    """Whether a person changed its name, notes or labels."""

    def __init__(self, board: Board, presentation: Presentation) -> None:
        self._cells = board.engine.freeze()
        self.size = self._cells.size
        self.generation, self.population, self.presentation = board.generation, board.population, presentation
        self._rule, self._about, self._warnings = board.rule, board.about, board.warning_messages
        self._shift, self.has_own_words = board.shift, bool(board.about.edited)

    @cached_property
    def id(self) -> int:
        """A random number that JavaScript can hold exactly."""
        return getrandbits(52)

    def board(self) -> Board:
        board = Board(self._cells.thaw(), self._rule, self.generation)
        board.about, board.warning_messages, board.shift = self._about, self._warnings, self._shift
        return board


@dataclass(frozen=True)
class Timeline:
    start: Checkpoint
    """What Reset returns to. It is kept even when the oldest edits are dropped."""
    edits: tuple[Checkpoint, ...]
    """The board just after the last edit of each edited generation. The first is the start, until it is forgotten."""
    end: int
    """The furthest generation reached."""
    samples: tuple[tuple[int, int], ...]
    """Generations and their populations, for the chart."""

    @classmethod
    def starting_at(cls, start: Checkpoint) -> "Timeline":
        return cls(start, (start,), start.generation, ((start.generation, start.population),))

    @property
    def earliest(self) -> int:
        return self.edits[0].generation

    @property
    def drawings(self) -> list[Checkpoint]:
        """The edits that a person drew, the oldest first."""
        return [edit for edit in dict.fromkeys((self.start, *self.edits)) if edit.is_drawing and edit.population]

    def drawing_before(self, generation: int) -> Checkpoint:
        """The last drawing up to `generation`, or else the start. A new rule, size or edges is not a drawing."""
        # Where earlier edits are forgotten, the first one may be only a generation that was played to.
        edits = self.edits[1 : self.edits_up_to(generation)]
        return next((edit for edit in reversed(edits) if edit.is_drawing and edit.population), self.start)

    def worth_showing(self, board: Board) -> Board:
        """For a small picture: the present board, or if that has died out, the last drawing."""
        return drawings[-1].board() if not board.population and (drawings := self.drawings) else board

    def edit_before(self, generation: int) -> Checkpoint | None:
        """The latest edit at or before `generation`."""
        index = self.edits_up_to(generation)
        return self.edits[index - 1] if index else None

    def edit_after(self, generation: int) -> Checkpoint | None:
        index = self.edits_up_to(generation)
        return self.edits[index] if index < len(self.edits) else None

    def with_edit(self, edit: Checkpoint) -> "Timeline":
        """The timeline with this edit in place of everything from its generation on."""
        if edit.generation == self.start.generation:
            return Timeline.starting_at(edit)
        samples = self.samples[: bisect_left(self.samples, (edit.generation,))]
        edits = self.edits[: self.edits_up_to(edit.generation - 1)]
        return Timeline(
            self.start, (*edits, edit), edit.generation, _thinned(samples, (edit.generation, edit.population))
        )

    def ending_at(self, generation: int) -> "Timeline":
        """The timeline with nothing played after `generation`, which is at or after its last edit."""
        return replace(
            self, end=generation, samples=self.samples[: max(1, bisect_left(self.samples, (generation + 1,)))]
        )

    def reaching(self, board: Board) -> "Timeline":
        if board.generation <= self.end:
            return self
        return replace(self, end=board.generation, samples=_thinned(self.samples, (board.generation, board.population)))

    def edits_up_to(self, generation: int) -> int:
        return bisect_right(self.edits, generation, key=attrgetter("generation"))


def _thinned(samples: tuple[tuple[int, int], ...], newest: tuple[int, int]) -> tuple[tuple[int, int], ...]:
    if len(samples) >= MOST_SAMPLES:
        first, span = samples[0][0], newest[0] - samples[0][0]
        # Going backwards leaves the earliest sample in each of the equal parts of the span.
        parts = {(sample[0] - first) * (MOST_SAMPLES // 2) // span: sample for sample in reversed(samples)}
        samples = tuple(sorted(parts.values()))
    return (*samples, newest)
