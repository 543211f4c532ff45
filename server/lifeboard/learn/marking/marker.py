"""The verdict on a program, from what it did to the boards that it was handed.

Marking takes several batches, since shrinking a failing board depends on each result. It is written as a generator that
yields a batch and is sent its results. The server keeps nothing between requests: the page sends all results so far,
and they are replayed.
"""

from collections.abc import Generator, Sequence

import numpy as np

from lifeboard.errors import PatternError
from lifeboard.learn.marking import boards
from lifeboard.learn.marking.advice import advice_on, causes_of, in_words, remarks_on
from lifeboard.learn.marking.calls import Call
from lifeboard.learn.marking.harness.forms import FAR_CORNER, NEAR_CORNER
from lifeboard.learn.marking.hints import WRITE_IT, mistakes_in
from lifeboard.learn.marking.memory import judge_memory
from lifeboard.learn.marking.messages import MAX_BATCHES, Batch, BatchResult, Example, Marking, MarkingReply, Method
from lifeboard.learn.marking.task import Task
from lifeboard.learn.trace_in_place import EXERCISE
from lifeboard.life.analysis.reasons import blocks_within, fates_under, with_reason
from lifeboard.life.in_place import Rows
from lifeboard.life.rules.two_state import count_around, rule_by
from lifeboard.message import in_turn, say

MOST_SHRINKS = MAX_BATCHES - 4


class ProgramError(Exception):
    def __init__(self, marking: Marking) -> None:
        self.marking = marking


def mark(results: Sequence[BatchResult], task: Task) -> MarkingReply:
    batches = batches_for(task)
    try:
        batch = next(batches)
        for result in results:
            batch = batches.send(result)
    except StopIteration as finished:
        marking: Marking = finished.value
        if loading := results[0].loading:
            marking.remarks = remarks_on(loading, marking.summary, task)
        return MarkingReply(marking=marking)
    return MarkingReply(batch)


def batches_for(task: Task) -> Generator[Batch, BatchResult, Marking]:
    """Yield each batch, and return the verdict.

    The last batch is always of one board, so that the page can show what the program printed for it.
    """
    try:
        return (yield from _marking(task))
    except ProgramError as error:
        return error.marking


def _marking(task: Task) -> Generator[Batch, BatchResult, Marking]:
    calls = yield from _run(boards.tested_boards(task.shortest_side), task)
    uses_returned = _uses_returned(calls, task)
    calls = [call._replace(uses_returned=uses_returned) for call in calls]
    if all(call.is_right for call in calls):
        method: Method = "far" if task.takes_set else "measure" if task.in_place else "call"
        # Python allocates a little for itself during the first call that is measured, so that one is not counted.
        _, *large = yield from _run([EXERCISE, *boards.measured_boards()], task, method, uses_returned)
        calls += large
        if all(call.is_right for call in large):
            yield from _run([EXERCISE], task)
            return _with_right_cells(large, task)

    observed = None if uses_returned or task.takes_set else (yield from _observed(task))
    smallest = yield from _shrunk(calls, task)
    yield from _run([smallest.pattern], task, "far" if smallest.method == "far" else "call")
    notes = [in_turn([say("This is the board that it returns."), WRITE_IT])] if uses_returned and task.in_place else []
    summary = say(
        "It fails on {failed} of {count} boards.", failed=sum(not call.is_right for call in calls), count=len(calls)
    )
    return Marking("Wrong", summary, None, _example(smallest, task), mistakes_in(calls, observed, task), notes=notes)


def _uses_returned(calls: list[Call], task: Task) -> bool:
    """Whether to judge the boards that the function returns, and not the ones that it was handed."""
    if not all(call.result.returned for call in calls):
        return False
    if not task.in_place:
        return True
    if all(call.is_right for call in calls):
        return False
    is_unchanged = all(call.result.written == call.before for call in calls)
    return is_unchanged or all(call.result.returned == call.expected for call in calls)


def _with_right_cells(large: list[Call], task: Task) -> Marking:
    if not task.needs_in_place:
        return Marking("Right", say("It passes every test board."))
    marking = judge_memory([call.result.extra_bytes for call in large])
    if not large[0].uses_returned:
        return marking
    summary = say("The cells are right, but they are returned and not written into the board.")
    return Marking("Not in place", summary, memory=marking.memory, notes=[WRITE_IT])


def _run(
    patterns: list[Rows], task: Task, method: Method = "call", uses_returned: bool = False
) -> Generator[Batch, BatchResult, list[Call]]:
    starts = [boards.framed(pattern, task) for pattern in patterns]
    result = yield Batch(starts, method)
    if len(result.values) > len(starts) or (len(result.values) < len(starts)) != bool(result.failure):
        raise PatternError(say("Those are not the results for the boards that were sent. Reload the page."))
    if failure := result.failure:
        board = starts[len(result.values)]
        example = Example(board, boards.next_generation(board, task)) if result.has_loaded else None
        notes = advice_on(failure)
        raise ProgramError(
            Marking("Error", in_words(failure, task), failure.line, example, causes_of(failure), notes=notes)
        )
    return [
        Call(pattern, start, boards.next_generation(start, task), method, value, uses_returned)
        for pattern, start, value in zip(patterns, starts, result.values, strict=True)
    ]


def _observed(task: Task) -> Generator[Batch, BatchResult, Call | None]:
    """Observing slows a program down. If it is stopped for that, it only goes without hints about its marks."""
    try:
        return (yield from _run([boards.DIAGNOSED_BOARD], task, "observe"))[0]
    except ProgramError:
        return None


def _shrunk(calls: list[Call], task: Task) -> Generator[Batch, BatchResult, Call]:
    def failing(some: list[Call]) -> list[Call]:
        return sorted((call for call in some if not call.is_right), key=lambda call: boards.size_of(call.pattern))

    smallest = failing(calls)[0]
    method: Method = "far" if smallest.method == "far" else "call"
    for _ in range(MOST_SHRINKS):
        candidates = boards.smaller_boards(smallest.pattern, task.shortest_side)
        if not (
            candidates and (smaller := failing((yield from _run(candidates, task, method, smallest.uses_returned))))
        ):
            break
        smallest = smaller[0]
    return smallest


def _example(call: Call, task: Task) -> Example:
    before, expected, got = call.before, call.expected, call.got
    if not (got and call.has_kept_shape):
        return Example(before, expected, got, "" if task.takes_set else say("The board has lost its shape."))
    top, left = FAR_CORNER if call.method == "far" else NEAR_CORNER
    placed = say("The top left cell here is {cell}.", cell=f"({top}, {left})")
    if got == expected:
        return Example(
            before, expected, got, in_turn([placed, say("The set has cells beyond these, where none can be born.")])
        )
    x, y = next((x, y) for y, row in enumerate(got) for x, cell in enumerate(row) if cell != expected[y][x])
    block = blocks_within(task.right_program.rim(np.array(before, np.uint8)))[y, x]
    fate = fates_under(rule_by(count_around, *task.counts))[block]
    text = say(
        "Row {row}, column {column} should be {expected}, not {got}.",
        row=y,
        column=x,
        expected=expected[y][x],
        got=str(got[y][x]),
    )
    if task.takes_set:
        cell = f"({top + y}, {left + x})"
        text = in_turn(
            [
                placed,
                say("The cell {cell} should be alive.", cell=cell)
                if expected[y][x]
                else say("The cell {cell} should be dead.", cell=cell),
            ]
        )
    return Example(before, expected, got, in_turn([text, with_reason(bool(before[y][x]), fate)]))
