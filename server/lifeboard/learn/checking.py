"""Checking a student's output: where it differs from the right one, why, and which mistakes would print it."""

from dataclasses import dataclass, field

from lifeboard.board import Board
from lifeboard.errors import counted
from lifeboard.learn.diagnosis import Diagnosis, Exercise
from lifeboard.learn.mistakes import INVERTED, MARKS_LEFT, Mistake
from lifeboard.learn.outputs import Output
from lifeboard.learn.trials import best_trial
from lifeboard.life.analysis.census import Cell, Shape
from lifeboard.life.analysis.reasons import blocks_in, fates_under
from lifeboard.life.edges import Edges
from lifeboard.life.geometry import Rect
from lifeboard.life.quota import Quota
from lifeboard.life.rules.blocks import CENTRE
from lifeboard.life.rules.rule import two_state

MOST_LISTED = 20
FEW_CELLS = 9

_EDGES = {"dead": "dead edges", "wrap": "edges that wrap", "infinite": "the infinite plane"}


@dataclass
class Report:
    summary: str
    is_right: bool
    expected: Shape
    given: Shape
    extent: Rect | None
    differences: list[str] = field(default_factory=list)
    """A sentence on each of the first few cells that differ."""
    mistakes: list[Mistake] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    suggests_test_board: bool = False

    def picture(self, widest: int) -> list[list[int]]:
        """For each cell, 2 if it should be alive, plus 1 if it was given as alive. Empty if too large to be of use."""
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
    rule, output = two_state(start.rule, "Checking an output"), answer.boards[-1]
    given, after = output.placed_like(expected), f"after {counted(generations, 'generation')}"
    report = Report("", False, expected, given, rect if start.size else _around(expected | given))
    report.notes = [f"The start: {warning}" for warning in start.warnings] + answer.notes + notes
    if answer.marks:
        report.summary = f"Wrong: marks are left in the answer: {', '.join(answer.marks)}."
        report.mistakes = [MARKS_LEFT]
        return report

    is_last_right = trial.is_last_right
    if is_last_right and step:
        report.summary = "Wrong: the last board is right, but an earlier one is not."
        return report
    if is_last_right:
        report.summary, report.is_right = (
            f"Right: that is the board {after}. It is right for {_EDGES[start.edges]}.",
            True,
        )
        if given != output.cells:
            report.notes.append("The answer's file does not say where its cells are, so only their shape was compared.")
        gaps = Exercise(start, rule.counts, rect, generations).gaps() if rule.counts else []
        report.notes += gaps
        report.suggests_test_board = bool(gaps)
        return report
    if output.size and start.size and output.size != start.size:
        (width, height), (right_width, right_height) = output.size, start.size
        report.summary = (
            f"Wrong: the answer has {counted(height, 'row')} of {width}, "
            f"but the start has {counted(right_height, 'row')} of {right_width}."
        )
    else:
        wrong = sorted(expected ^ given, key=lambda cell: cell[::-1])
        report.summary = (
            f"Wrong: {len(wrong):,} {'cell differs' if len(wrong) == 1 else 'cells differ'} from the board {after}."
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
    if not (counts := two_state(start.rule, "Checking an output").counts):
        return Diagnosis([], ["Mistakes are named only under rules that count all eight neighbours, as B3/S23 does."])
    return Exercise(start, counts, rect, generations).diagnose(output.is_same, output.pixels(rect))


def _around(cells: Shape) -> Rect | None:
    xs, ys = [x for x, _ in cells], [y for _, y in cells]
    return Rect(min(xs) - 1, min(ys) - 1, max(xs) - min(xs) + 3, max(ys) - min(ys) + 3) if cells else None


def _difference(cell: Cell, should_live: bool, before: Board, generations: int) -> str:
    place = f"Row {cell[1]}, column {cell[0]}" if min(cell) >= 0 else f"The cell at x = {cell[0]}, y = {cell[1]}"
    text = f"{place} should be {'alive' if should_live else 'dead'}."
    if before.size and not Rect(0, 0, *before.size).holds(Rect(*cell, 1, 1)):
        return f"{place} is outside the board."
    if generations:
        block = int(blocks_in(before.engine, Rect(*cell, 1, 1))[0, 0])
        reason = fates_under(two_state(before.rule, "Checking an output"))[block].reason
        text += f" It was {'alive' if block & CENTRE else 'dead'}, with {reason}."
    return text
