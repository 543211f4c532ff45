"""Finding what a student's program was for: which of the start's signs is dead, and which edges it has.

Unless the edges were chosen, by the user or by the start's file, an answer may be for dead edges or for the plane.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from lifeboard.board import Board, board_of
from lifeboard.errors import PatternError
from lifeboard.formats.writers import DIALECTS
from lifeboard.learn.outputs import PrintedAnswer, StartReading, has_spread, read_answer, read_starts, shape_of
from lifeboard.learn.runs import WrongStep, advanced, first_wrong_step
from lifeboard.life.analysis.census import Shape
from lifeboard.life.edges import PLAIN_EDGES, Edges, edges_in_words
from lifeboard.life.geometry import Rect
from lifeboard.life.quota import Quota
from lifeboard.life.rules.two_state import two_state
from lifeboard.message import Message, say

MOST_EFFORT_FOR_OTHER_EDGES = 4 * 10**9
"""The most cells times generations for which edges other than the start's own are tried."""
LEAST_AREA = 4000
"""A generation of a smaller board costs as much as one of this many cells."""


class Trial(NamedTuple):
    """The answer beside the right board, for one reading of the start and one kind of edges."""

    start: Board
    rect: Rect
    before: Board
    """The board one generation before the one that was asked for."""
    expected: Shape
    answer: PrintedAnswer
    wrong_step: WrongStep | None
    notes: list[Message]

    @property
    def is_last_right(self) -> bool:
        return not self.answer.marks and self.answer.boards[-1].is_same(self.expected, self.start.size)


def best_trial(start: str | bytes, answer: str | bytes, generations: int, edges: Edges | None, quota: Quota) -> Trial:
    """The first trial in which the answer is right, or else the one that the student most likely meant."""
    wrong = []
    for trial in _trials(read_starts(start, quota), answer, generations, edges, quota):
        if trial.is_last_right and not trial.wrong_step:
            return trial
        wrong.append(trial)
    return min(wrong, key=_distance)


def _trials(
    starts: list[StartReading], answer: str | bytes, generations: int, edges: Edges | None, quota: Quota
) -> Iterator[Trial]:
    for start in starts:
        yield (first := _trial(start, answer, generations, edges, quota))
        pattern, area = start.pattern, max(first.rect.width * first.rect.height, LEAST_AREA)
        is_chosen = edges or (pattern.edges != "infinite" and not DIALECTS[pattern.format].keeps_edges)
        if not is_chosen and pattern.rect and generations * area <= MOST_EFFORT_FOR_OTHER_EDGES:
            with suppress(PatternError):  # The other edges may pass a limit that the start's own do not.
                yield _trial(start, answer, generations, "infinite" if first.start.size else "dead", quota)


def _trial(read: StartReading, answer_text: str | bytes, generations: int, edges: Edges | None, quota: Quota) -> Trial:
    start, as_written = board_of(read.pattern, quota, edges), board_of(read.pattern, quota)
    two_state(start.rule, "check")
    if start.edges not in PLAIN_EDGES:
        raise PatternError(
            say("An output cannot be checked on a board with these edges: {edges}.", edges=edges_in_words(start.edges))
        )
    written, placed = as_written.bounds, start.bounds
    corner = (written.x - placed.x, written.y - placed.y) if written and placed else (0, 0)
    size = start.size or as_written.size
    rect = Rect(0, 0, *size) if size else (read.pattern.rect or placed or Rect(0, 0, 1, 1))
    rect |= placed or rect
    before = advanced(start, max(generations - 1, 0))
    expected = shape_of(advanced(before, min(generations, 1)))
    answer = read_answer(answer_text, start, rect, corner, expected, read.signs)
    trial = Trial(start, rect, before, expected, answer, None, [])
    if len(answer.boards) == 1 or answer.marks:
        return trial
    step, notes = first_wrong_step(answer.boards, start, generations, trial.is_last_right)
    return trial._replace(wrong_step=step, notes=notes)


def _distance(trial: Trial) -> tuple[int, ...]:
    """A key that sorts the likeliest trial first.

    A printed board is assumed to have dead edges, unless it has grown as the pattern would on the plane.
    """
    output, (_, _, width, height) = trial.answer.boards[-1], trial.rect
    if trial.is_last_right or not output.size:
        return (not trial.is_last_right,)
    has_grown = output.size != (width, height) and output.size[0] >= width and output.size[1] >= height
    doubt = 1 if trial.start.size else 0 if has_grown and has_spread(trial.expected, trial.rect) else 2
    return 1, doubt, len(output.placed_like(trial.expected) ^ trial.expected)
