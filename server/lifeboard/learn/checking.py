"""Checking a student's output: where it differs from the right one, why, and which mistakes would print it."""

from dataclasses import dataclass, field

from lifeboard.board import Board
from lifeboard.learn.diagnosis import Diagnosis, Exercise
from lifeboard.learn.mistakes import INVERTED, MARKS_LEFT, Mistake
from lifeboard.learn.outputs import Output, bounds_of_shape
from lifeboard.learn.trials import best_trial
from lifeboard.life.analysis.census import Cell, Shape
from lifeboard.life.analysis.reasons import blocks_in, fates_under, with_reason
from lifeboard.life.edges import Edges
from lifeboard.life.geometry import Rect
from lifeboard.life.quota import Quota
from lifeboard.life.rules.blocks import CENTRE
from lifeboard.life.rules.two_state import two_state
from lifeboard.message import Message, as_is, in_turn, listed, say, say_count

MOST_LISTED = 20
FEW_CELLS = 9

_RIGHT_FOR = {
    "dead": say("It is right for dead edges."),
    "wrap": say("It is right for edges that wrap."),
    "infinite": say("It is right for the infinite plane."),
}


@dataclass
class Report:
    summary: Message
    is_right: bool
    expected: Shape
    given: Shape
    extent: Rect | None
    differences: list[Message] = field(default_factory=list)
    """A sentence on each of the first few cells that differ."""
    mistakes: list[Mistake] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    suggests_test_board: bool = False

    def picture(self, widest: int) -> list[list[int]]:
        """For each cell, 2 if it should be alive, plus 1 if the answer has it alive.

        It is empty if no cells differ, or if the board has a side longer than `widest`.
        """
        rect = self.extent
        if not (self.differences and rect and max(rect.width, rect.height) <= widest):
            return []
        xs, ys = range(rect.x, rect.right), range(rect.y, rect.bottom)
        return [[2 * ((x, y) in self.expected) + ((x, y) in self.given) for x in xs] for y in ys]


def check(
    start_text: str | bytes, answer_text: str | bytes, generations: int, edges: Edges | None, quota: Quota
) -> Report:
    trial = best_trial(start_text, answer_text, generations, edges, quota)
    start, rect, before, expected, answer, step, notes = trial
    rule, output = start.rule, answer.boards[-1]
    given = output.placed_like(expected)
    report = Report(as_is(""), False, expected, given, rect if start.size else _around(expected | given))
    report.notes = (
        [say("The start: {warning}", warning=warning) for warning in start.warning_messages] + answer.notes + notes
    )
    if answer.marks:
        report.summary = say("Wrong: marks are left in the answer: {marks}.", marks=listed(answer.marks))
        report.mistakes = [MARKS_LEFT]
        return report

    if trial.is_last_right and step:
        report.summary = say("Wrong: the last board is right, but an earlier one is not.")
        return report
    if trial.is_last_right:
        right = say_count(
            "Right: that is the board after {count} generation.",
            "Right: that is the board after {count} generations.",
            generations,
        )
        report.summary = in_turn([right, _RIGHT_FOR[start.edges]])
        report.is_right = True
        if given != output.cells:
            report.notes.append(
                say("The answer's file does not say where its cells are, so only their shape was compared.")
            )
        gaps = Exercise(start, rule.counts, rect, generations).gaps() if rule.counts else []
        report.notes += gaps
        report.suggests_test_board = bool(gaps)
        return report
    if output.size and start.size and output.size != start.size:
        given_size, right_size = (
            # Translators: The size of a board, as in "3 rows of 5".
            say_count("{count} row of {width}", "{count} rows of {width}", rows, width=columns)
            for columns, rows in (output.size, start.size)
        )
        report.summary = say(
            "Wrong: the answer has {size}, but the start has {right_size}.", size=given_size, right_size=right_size
        )
    else:
        wrong = sorted(expected ^ given, key=lambda cell: cell[::-1])
        after = say_count("after {count} generation", "after {count} generations", generations)
        # Translators: {after} is like "after 2 generations".
        report.summary = say_count(
            "Wrong: {count} cell differs from the board {after}.",
            "Wrong: {count} cells differ from the board {after}.",
            len(wrong),
            after=after,
        )
        report.differences = [_difference(cell, cell in expected, before, generations) for cell in wrong[:MOST_LISTED]]
    if start.size and output.size == start.size and len(expected ^ given) == rect.width * rect.height > FEW_CELLS:
        report.mistakes = [INVERTED]
        return report
    diagnosis = _diagnose(start, rect, generations, output)
    if step and start.size and not diagnosis.mistakes:
        diagnosis = _diagnose(step.before, rect, step.generations, step.output)
    report.mistakes, report.suggests_test_board = diagnosis.mistakes, len(diagnosis.mistakes) > 1
    report.notes += diagnosis.notes
    return report


def _diagnose(start: Board, rect: Rect, generations: int, output: Output) -> Diagnosis:
    if not (counts := start.rule.counts):
        return Diagnosis(
            [], [say("Mistakes are named only under rules that count all eight neighbours, as B3/S23 does.")]
        )
    return Exercise(start, counts, rect, generations).diagnose(output.is_same, output.pixels(rect))


def _around(cells: Shape) -> Rect | None:
    bounds = bounds_of_shape(cells)
    return bounds and bounds.grown(1)


def _difference(cell: Cell, should_live: bool, before: Board, generations: int) -> Message:
    x, y = map(str, cell)
    is_outside = before.size and not Rect(0, 0, *before.size).holds(Rect(*cell, 1, 1))
    if min(cell) >= 0:
        outside = say("Row {row}, column {column} is outside the board.", row=y, column=x)
        alive = say("Row {row}, column {column} should be alive.", row=y, column=x)
        dead = say("Row {row}, column {column} should be dead.", row=y, column=x)
    else:
        outside = say("The cell at x = {x}, y = {y} is outside the board.", x=x, y=y)
        alive = say("The cell at x = {x}, y = {y} should be alive.", x=x, y=y)
        dead = say("The cell at x = {x}, y = {y} should be dead.", x=x, y=y)
    if is_outside or not generations:
        return outside if is_outside else alive if should_live else dead
    block = int(blocks_in(before.engine, Rect(*cell, 1, 1))[0, 0])
    fate = fates_under(two_state(before.rule, "check"))[block]
    return in_turn([alive if should_live else dead, with_reason(bool(block & CENTRE), fate)])
