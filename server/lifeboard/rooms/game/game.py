"""One board in play: paused, playing at a pace, or seeking a generation; with its history.

`playback` moves it through time. The board's name, notes and labels belong to no one generation: they stay as they are
through Back, Go to and Reset, and only Undo and Redo bring back earlier ones.

Undo does not last for ever. So any edit that drops a person's drawing or words adds them to `replaced`, to be stored.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from lifeboard.board import Board
from lifeboard.formats.pattern import About, Point
from lifeboard.languages import Language
from lifeboard.life.geometry import Rect
from lifeboard.message import Message
from lifeboard.rooms.game.history import History
from lifeboard.rooms.game.initial_boards import InitialBoard
from lifeboard.rooms.game.moving import Lifted
from lifeboard.rooms.game.pace import Pace
from lifeboard.rooms.game.step_words import StepWords
from lifeboard.rooms.game.strokes import HOST
from lifeboard.rooms.game.tables import RecentTables
from lifeboard.rooms.game.timeline import Checkpoint, Presentation, Timeline

FIRST_SPEED = 10
MOST_REPLACED = 16
MOST_CELLS_COMPARED = 100_000


@dataclass
class Seek:
    """A move to another generation, which may take many slices of work."""

    start: int
    target: int
    replay: tuple[Board, Presentation] | None = None
    """A seek that starts from a checkpoint runs on this board, which is shown only when it arrives."""
    origin: tuple[Checkpoint, Timeline] | None = None
    """A seek far into new generations goes back to this if it cannot get there."""


@dataclass
class Work:
    """What a person drew or wrote on a board."""

    timeline: Timeline = field(compare=False)
    shown: Checkpoint
    """The latest drawing, or with none, the last edit."""
    about: About
    shift: Point
    """The shift of the board that `about` came from."""
    takes_name: bool = True
    """False if the board that replaces it goes on under the same name."""

    @property
    def has_own_cells(self) -> bool:
        """Whether a person drew the cells, or named or labelled a board whose cells cannot be had again."""
        is_ready_made = self.shown.presentation.is_greeting or self.shown.presentation.scene
        return bool(self.shown.population and (self.shown.is_drawing or (self.about.edited and not is_ready_made)))


class Game:
    def __init__(self, initial: InitialBoard, placement: int = 0, random: np.random.Generator | None = None) -> None:
        self.random = random or np.random.default_rng()
        self.speed: float | None = initial.scene.speed if initial.scene else FIRST_SPEED
        self.board, is_greeting = initial.board, initial.template == "greeting"
        self.presentation = Presentation(placement, initial.scene, initial.caption, is_greeting=is_greeting)
        self.step_words = StepWords()
        self.tables = RecentTables()
        self.tables.add(self.board.rule)
        self._current: Checkpoint | None = None
        """The board as it is now, if a checkpoint of that has been made."""
        self.lifted: Lifted | None = None
        """The cells of the last move, until anything else changes the board."""
        self.selection: Rect | None = None
        """Where the last move, or the Undo or Redo of one, left its selection, until the board changes again."""
        self.history = History(Timeline.starting_at(self._checkpoint()), self.board.engine.quota)
        self.replaced: deque[Work] = deque(maxlen=MOST_REPLACED)
        """The work that edits have dropped, until it is taken away to be stored."""
        self.stop()

    @property
    def last_edit(self) -> Checkpoint:
        """The board just after the latest edit. The present one follows from it by the rule."""
        timeline = self.history.timeline
        return timeline.edit_before(self.board.generation) or timeline.start

    @property
    def wake_at(self) -> float | None:
        """When the next slice of work is due. None while paused."""
        return 0 if self.seek else self.pace.wake_at if self.pace else None

    @property
    def work(self) -> Work | None:
        """What a person has drawn or written here, if anything. Opening another board would lose it."""
        timeline, board = self.history.timeline, self.board
        if not ((drawings := timeline.drawings) or board.about.edited):
            return None
        return Work(timeline, drawings[-1] if drawings else self.last_edit, board.about, board.shift)

    def resume(self, presentation: Presentation, timeline: Timeline | None = None) -> None:
        """Empty Undo, and take this stored timeline. With none, a timeline starts at the present board."""
        self.presentation, self._current = presentation, None
        self.history = History(timeline or Timeline.starting_at(self._checkpoint()), self.board.engine.quota)

    def open(self, initial: InitialBoard) -> None:
        presentation = Presentation(self.new_id(), initial.scene, initial.caption)
        self.edit(lambda _: initial.board, presentation, starts_anew=True)
        self.speed = initial.scene.speed if initial.scene else self.speed
        self.stop()

    def stop(self, notice: Message | None = None) -> None:
        self.pace: Pace | None = None
        self.seek: Seek | None = None
        self.until: tuple[Checkpoint, int] | None = None
        """The generation at which play stops by itself, after the edit for which that was worked out."""
        self.notice = notice
        """A sentence for the pages to show, such as why the board stopped by itself."""

    def edit(
        self,
        change: Callable[[Board], Board | None],
        presentation: Presentation,
        starts_anew: bool = False,
        author: int = HOST,
    ) -> bool:
        """Make one step of Undo, and return whether it did. `change` returns the board, or None if it changed nothing.

        If it raises, the board is put back as it was. With `starts_anew`, the result begins a new timeline.
        """
        before, size, setting, work = self._checkpoint(), self.board.size, _setting(self.board), self.work
        timeline, last_edit = self.history.timeline, self.last_edit
        try:
            board = change(self.board)
            if board is None:
                return False
            if board.size not in (None, size) and presentation.placement == self.presentation.placement:
                presentation = replace(presentation, placement=self.new_id(), scene=None, caption=False)
            after = Checkpoint(board, presentation)
            # `revised` is an edit that the new one only adds to, so its drawing is not lost.
            if starts_anew:
                revised = (
                    timeline.start if (work or presentation.is_drawn) and _has_cells_of(board, timeline.start) else None
                )
            else:
                revised = last_edit if last_edit.generation == after.generation else None
        except Exception:
            self.board = before.board()
            raise
        keeps_cells = bool(revised) if starts_anew else _setting(board) != setting
        after.is_drawing = bool(revised and revised.is_drawing) if keeps_cells else presentation.is_drawn
        if work:
            self._note_replaced(work, board, revised, starts_anew)
        self.show(board, presentation, after)
        self.history.record(before, after, starts_anew, by_guest=author != HOST)
        if self.seek and (starts_anew or self.seek.replay):
            self.stop()
        return True

    def with_about_in(self, language: Language, board: Board) -> Board:
        """A twin of `board`, which is this game's at some time, with the present name and labels for one reader."""
        (twin := board.with_engine(board.engine)).take_about(self.board)
        twin.about = self.step_words.translated(twin.about, twin.shift, language)
        return twin

    def edit_about(self, about: About, typed_in: str | None = None, again: bool = False) -> None:
        """Make one step of Undo that keeps the timeline's future. With `again`, more typing joins the last step."""
        before, board = self._checkpoint(), self.board.with_engine(self.board.engine)
        board.about = about
        after = Checkpoint(board, self.presentation)
        after.size += sum(map(len, about.comments))
        self.board, self._current = board, after
        self.history.record_in_place(before, after, typed_in, again)

    def show_generation(self, board: Board, presentation: Presentation, checkpoint: Checkpoint | None = None) -> None:
        """Like `show`, for another generation of the present board."""
        recorded = board.about
        board.take_about(self.board)
        self.show(board, presentation, checkpoint if board.about == recorded else None)

    def show(self, board: Board, presentation: Presentation, checkpoint: Checkpoint | None = None) -> None:
        """Make `board` the present one. `checkpoint` is of that board, if there is one already."""
        if board.rule is not self.board.rule:
            self.tables.add(board.rule)
        self.board.engine.tidy(unless_shared_with=board.engine)  # History may keep the old engine's pool alive.
        self.board, self.presentation, self._current = board, presentation, checkpoint
        self.lifted = self.selection = None

    def note_advance(self) -> None:
        self._current = self.lifted = self.selection = None

    def new_id(self) -> int:
        """A random number that JavaScript can hold exactly."""
        return int(self.random.integers(2**53))

    def _checkpoint(self) -> Checkpoint:
        self._current = self._current or Checkpoint(self.board, self.presentation)
        return self._current

    def _note_replaced(self, work: Work, board: Board, revised: Checkpoint | None, starts_anew: bool) -> None:
        """Add to `replaced` any work that an edit has dropped. If any drawing has gone, the latest has."""
        shown, lost_parts = work.shown, work.about.edited - board.about.edited
        if shown is revised:
            is_lost = shown.population > 1 and not board.population
        elif shown.is_drawing:
            is_lost = starts_anew or shown.generation > board.generation
        else:  # Cells that no one drew can be replayed from the start, unless that has gone too.
            is_lost = starts_anew and not revised
        if lost_parts or (is_lost and work.has_own_cells):
            self.replaced.append(replace(work, takes_name="name" in lost_parts))


def _setting(board: Board) -> object:
    return board.rule, board.edges, board.size


def _has_cells_of(board: Board, checkpoint: Checkpoint) -> bool:
    """Whether the board has gone back to this checkpoint, as after Reset. A change of size may have moved its cells."""
    if (board.generation, board.population) != (checkpoint.generation, checkpoint.population):
        return False
    if board.population > MOST_CELLS_COMPARED:
        return True
    cells, others = board.cells(), (other := checkpoint.board()).cells()
    return np.array_equal(cells - cells[:1], others - others[:1]) and np.array_equal(board.states(), other.states())
