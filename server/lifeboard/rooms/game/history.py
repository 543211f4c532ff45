"""A game's past, under a fixed budget: its timeline, the steps of Undo and Redo, and shortcuts for replay.

Any generation can be had by replaying from the edit before it. Shortcuts are extra checkpoints, made during play
so that the replay is brief. They are dense near the present and sparse far from it, and dropping one
loses nothing but speed. So past the budget they go first, and only then the oldest steps and edits.
"""

from collections.abc import Container
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple
from weakref import ref

from lifeboard.board import Board
from lifeboard.errors import RefusedError
from lifeboard.life.geometry import Rect
from lifeboard.life.quota import Quota
from lifeboard.message import say
from lifeboard.rooms.game.timeline import Checkpoint, Presentation, Timeline

BOARD_MEMORY_PER_HISTORY = 8
MOST_UNDO_STEPS, MOST_GUESTS_STEPS = 200, 20
MOST_EDITS, PARTS_TO_FORGET_IN = 500, 8
MOST_SHORTCUTS, FEWEST_SHORTCUTS = 64, 2
SLICES_BETWEEN_SHORTCUTS = 8


class Moment(NamedTuple):
    timeline: Timeline
    checkpoint: Checkpoint
    selection: Rect | None = None
    """Where the selection was, if the step moved it."""

    def without(self, old: Container[Checkpoint]) -> "Moment":
        """This moment without the `old` edits. If it follows from one of them, its own checkpoint replaces that."""
        timeline, checkpoint = self.timeline, self.checkpoint
        past = timeline.edits[: timeline.edits_up_to(checkpoint.generation)]
        count = len(list(takewhile(old.__contains__, past)))
        if not count:
            return self
        stand_in = (checkpoint,) if count == len(past) else ()
        return self._replace(timeline=replace(timeline, edits=stand_in + timeline.edits[count:]))


class Change(NamedTuple):
    before: Moment
    after: Moment
    by_guest: bool = False
    typed_in: str | None = None
    """If this step only changed the name, the author or the notes, which of those it was."""
    is_handout: bool = False


class History:
    def __init__(self, timeline: Timeline, quota: Quota) -> None:
        self.timeline, self._quota = timeline, quota
        self._undo: list[Change] = []
        self._redo: list[Change] = []
        self._shortcuts: dict[Checkpoint, Checkpoint | None] = {}
        """Maps each shortcut to the edit that it follows from."""
        self._sizes: dict[ref[Checkpoint], int] = {}
        """The bytes of each checkpoint that is still referred to. A WeakSet would be slow to sum."""
        self._track_size(*self.timeline.edits)
        self._slices = 0

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    @property
    def size(self) -> int:
        return sum(self._sizes.values())

    @property
    def before_handout(self) -> Moment | None:
        """The board that a hand-out replaced, for as long as one Undo should bring it back.

        That ends when something is drawn or written, or at any other step if that board had no drawing.
        """
        for step in reversed(self._undo):
            if step.is_handout:
                return step.before if step is self._undo[-1] or step.before.timeline.drawings else None
            if step.after.checkpoint.is_drawing or step.after.checkpoint.has_own_words:
                break
        return None

    def mark_handout(self, before: Moment | None) -> None:
        """Record that the last step was a hand-out. If an earlier one is given, one Undo passes both."""
        last = self._undo.pop()
        while before and self._undo and not self._undo.pop().is_handout:
            pass
        self._undo.append(last._replace(before=before or last.before, is_handout=True))

    def mark_move(self, before: Rect, after: Rect) -> None:
        """Record where the last step took a selection from and to, so that Undo can put it back."""
        last = self._undo.pop()
        self._undo.append(
            last._replace(before=last.before._replace(selection=before), after=last.after._replace(selection=after))
        )

    def resume_handout(self, before: Checkpoint, after: Checkpoint) -> None:
        """Let a board that has been loaded undo its hand-out."""
        self._undo = [
            Change(Moment(Timeline.starting_at(before), before), Moment(self.timeline, after), is_handout=True)
        ]
        self._track_size(before)

    def record(self, before: Checkpoint, after: Checkpoint, starts_anew: bool, by_guest: bool = False) -> None:
        timeline = Timeline.starting_at(after) if starts_anew else self.timeline.with_edit(after)
        self._undo.append(Change(Moment(self.timeline, before), Moment(timeline, after), by_guest))
        self._redo.clear()
        self._track_size(before, after)
        self.timeline = timeline
        self._trim(after.generation)

    def record_in_place(self, before: Checkpoint, after: Checkpoint, typed_in: str | None, again: bool) -> None:
        """A step that changes no cell, and so keeps the timeline. With `again`, it may join the step before."""
        joins = again and self._undo and not self._redo and self._undo[-1].typed_in == typed_in
        start = self._undo.pop().before if joins else Moment(self.timeline, before)
        self._undo.append(Change(start, Moment(self.timeline, after), typed_in=typed_in))
        self._redo.clear()
        self._track_size(before, after)
        self._trim(after.generation)

    def undo(self) -> tuple[Board, Moment]:
        """Returns the board from before the last change. What was played since is kept for Redo."""
        if not self._undo:
            raise RefusedError(say("There is nothing to undo."))
        before, after = self._undo[-1].before, self._undo[-1].after
        board = before.checkpoint.board()
        if after.timeline.edit_before(after.checkpoint.generation) in self.timeline.edits:
            after = after._replace(timeline=self.timeline)
        self._redo.append(self._undo.pop()._replace(after=after, typed_in=None))
        self.timeline = before.timeline
        return board, before

    def redo(self) -> tuple[Board, Moment]:
        if not self._redo:
            raise RefusedError(say("There is nothing to redo."))
        after = self._redo[-1].after
        board = after.checkpoint.board()
        self._undo.append(self._redo.pop())
        self.timeline = after.timeline
        return board, after

    def nearest(self, generation: int) -> Checkpoint:
        """The best place from which to replay to `generation`."""
        edit = self.timeline.edit_before(generation)
        if edit is None:
            raise RefusedError(
                say("The history goes back only to generation {generation}.", generation=self.timeline.earliest)
            )
        shortcuts = (shortcut for shortcut in self._usable_shortcuts() if shortcut.generation <= generation)
        return max([edit, *shortcuts], key=lambda checkpoint: checkpoint.generation)

    def note_slice(self, board: Board, presentation: Presentation, passed: int) -> None:
        self._slices += 1
        self.timeline = self.timeline.reaching(board)
        is_new = passed and self._slices >= SLICES_BETWEEN_SHORTCUTS
        if is_new and self.nearest(board.generation).generation < board.generation:
            self._slices = 0
            with suppress(RefusedError):  # With no memory to spare, replay is only slower.
                self._add_shortcut(Checkpoint(board, presentation))
            self._trim(board.generation)

    def _track_size(self, *checkpoints: Checkpoint) -> None:
        for checkpoint in checkpoints:
            self._sizes.setdefault(ref(checkpoint, self._sizes.pop), checkpoint.size)

    def _add_shortcut(self, shortcut: Checkpoint) -> None:
        self._shortcuts[shortcut] = self.timeline.edit_before(shortcut.generation)
        self._track_size(shortcut)

    def _usable_shortcuts(self) -> list[Checkpoint]:
        """This timeline's shortcuts, in order. The others belong to timelines that Undo or Redo may bring back."""
        timeline = self.timeline
        usable = (one for one, edit in self._shortcuts.items() if timeline.edit_before(one.generation) is edit)
        return sorted((one for one in usable if one.generation <= timeline.end), key=lambda one: one.generation)

    def _trim(self, present: int) -> None:
        budget = self._quota.max_board_bytes // BOARD_MEMORY_PER_HISTORY
        if sum(step.by_guest for step in self._undo) > MOST_GUESTS_STEPS:
            self._forget_a_step()
        del self._undo[:-MOST_UNDO_STEPS]
        while len(self._shortcuts) > (MOST_SHORTCUTS if self.size <= budget else FEWEST_SHORTCUTS):
            self._drop_a_shortcut(present)
        while len(self.timeline.edits) > MOST_EDITS and self._forget_edits(present):
            pass
        while self.size > budget and (self._forget_edits(present) | self._forget_a_step()):
            pass
        while self.size > 2 * budget and self._shortcuts:  # The board alone is too large to keep copies of.
            self._drop_a_shortcut(present)

    def _drop_a_shortcut(self, present: int) -> None:
        """Prefer one from another timeline. Otherwise drop the one whose gap is smallest for its distance from now."""
        shortcuts = self._usable_shortcuts()
        if others := self._shortcuts.keys() - shortcuts:
            del self._shortcuts[min(others, key=lambda shortcut: shortcut.generation)]
            return
        marks = [self.timeline.earliest, *(shortcut.generation for shortcut in shortcuts), self.timeline.end]
        gaps = [(marks[at + 2] - marks[at]) / (abs(marks[at + 1] - present) + 1) for at in range(len(shortcuts))]
        del self._shortcuts[shortcuts[gaps.index(min(gaps))]]

    def _forget_edits(self, present: int) -> bool:
        """Drop the oldest edits, but not the one that the present follows from. Returns whether there were any.

        Many go at once, because each call rewrites every step of Undo.
        """
        edits = self.timeline.edits
        count = min(max(1, len(edits) // PARTS_TO_FORGET_IN), self.timeline.edits_up_to(present) - 1)
        if count <= 0:
            return False
        self.timeline, old = replace(self.timeline, edits=edits[count:]), set(edits[:count])
        self._shortcuts = {one: edit for one, edit in self._shortcuts.items() if edit not in old}
        self._undo = [one._replace(before=one.before.without(old), after=one.after.without(old)) for one in self._undo]
        return True

    def _forget_a_step(self) -> bool:
        """Drop an old step of Undo, but never the last. Guests' go first, so a class cannot push out the host's."""
        if len(self._undo) <= 1:
            return False
        del self._undo[next((at for at, step in enumerate(self._undo[:-1]) if step.by_guest), 0)]
        return True
