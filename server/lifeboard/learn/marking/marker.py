"""The verdict on a program, from what it did to the boards that it was handed.

Marking takes several batches, since shrinking a failing board depends on each result. It is written as a generator that
yields a batch and is sent its results. The server keeps nothing between requests: the page sends all results so far,
and they are replayed.
"""

import json
from collections.abc import Generator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lifeboard.errors import PatternError
from lifeboard.learn.checking import check
from lifeboard.learn.marking import boards
from lifeboard.learn.marking.advice import AS_TEXT, RESHAPED, UNCHANGED, USE_MARKS, WRITE_IT, advice_on
from lifeboard.learn.marking.memory import judge_memory
from lifeboard.learn.marking.messages import (
    MAX_BATCHES,
    Batch,
    BatchResult,
    CallResult,
    Example,
    Marking,
    MarkingReply,
    ResultCells,
)
from lifeboard.learn.marking.task import Task
from lifeboard.learn.mistakes import IN_PLACE, MARKS_LEFT, Mistake
from lifeboard.learn.trace_in_place import EXERCISE
from lifeboard.life.analysis.reasons import blocks_within, fates_under
from lifeboard.life.in_place import Rows
from lifeboard.life.quota import Quota
from lifeboard.life.rules.two_state import count_around, rule_by

MOST_SHRINKS = MAX_BATCHES - 4


class Call(NamedTuple):
    before: Rows
    expected: Rows
    result: CallResult

    def cells(self, uses_returned: bool) -> ResultCells | None:
        return self.result.returned if uses_returned else self.result.written

    def is_right(self, uses_returned: bool) -> bool:
        return self.cells(uses_returned) == self.expected


class ProgramError(Exception):
    def __init__(self, marking: Marking) -> None:
        self.marking = marking


def mark(results: Sequence[BatchResult], task: Task) -> MarkingReply:
    marking = _marking(task)
    try:
        batch = next(marking)
        for result in results:
            batch = marking.send(result)
    except StopIteration as finished:
        return MarkingReply(marking=finished.value)
    except ProgramError as error:
        return MarkingReply(marking=error.marking)
    return MarkingReply(batch)


def _marking(task: Task) -> Generator[Batch, BatchResult, Marking]:
    """Yield each batch, and return the verdict.

    The last batch is always of one board, so that the page can show what the program printed for it.
    """
    calls = yield from _run(boards.tested_boards(task.shortest_side), task)
    if _are_right(calls, uses_returned=False) or _are_right(calls, uses_returned=True):
        measured = yield from _run(boards.measured_boards(), task, measures=True)
        calls += measured
        marking = judge_memory([call.result.extra_bytes for call in measured])
        if _are_right(calls, uses_returned=False):
            yield from _run([EXERCISE], task)
            return marking
        if _are_right(calls, uses_returned=True):
            yield from _run([EXERCISE], task)
            summary = "The cells are right, but they are returned and not written into the board."
            return Marking("Not in place", summary, memory=marking.memory, notes=[WRITE_IT])

    is_unchanged = all(call.result.written == call.before for call in calls)
    uses_returned = is_unchanged and all(call.result.returned for call in calls)
    smallest = yield from _shrunk(calls, uses_returned, task)
    yield from _run([smallest.before], task)
    example = _example(smallest, uses_returned, task)
    mistakes = [UNCHANGED] if is_unchanged and not uses_returned else _mistakes(calls, smallest, uses_returned, task)
    notes = (
        [f"This is the board that it returns. The one it was given is unchanged. {WRITE_IT}"] if uses_returned else []
    )
    wrong = sum(not call.is_right(uses_returned) for call in calls)
    return Marking("Wrong", f"It fails on {wrong} of {len(calls)} boards.", None, example, mistakes, notes=notes)


def _run(starts: list[Rows], task: Task, measures: bool = False) -> Generator[Batch, BatchResult, list[Call]]:
    result = yield Batch(starts, measures)
    if len(result.values) > len(starts) or (len(result.values) < len(starts)) != bool(result.failure):
        raise PatternError("Those are not the results for the boards that were sent. Reload the page.")
    if failure := result.failure:
        board = starts[len(result.values)]
        example = Example(board, boards.next_generation(board, task)) if result.has_loaded else None
        notes = advice_on(failure, result.has_loaded)
        raise ProgramError(Marking("Error", failure.message, failure.line, example, notes=notes))
    return [
        Call(start, boards.next_generation(start, task), value)
        for start, value in zip(starts, result.values, strict=True)
    ]


def _are_right(calls: list[Call], uses_returned: bool) -> bool:
    return all(call.is_right(uses_returned) for call in calls)


def _shrunk(calls: list[Call], uses_returned: bool, task: Task) -> Generator[Batch, BatchResult, Call]:
    def failing(some: list[Call]) -> list[Call]:
        wrong = (call for call in some if not call.is_right(uses_returned))
        return sorted(wrong, key=lambda call: boards.size_of(call.before))

    smallest = failing(calls)[0]
    for _ in range(MOST_SHRINKS):
        candidates = boards.smaller_boards(smallest.before, task.shortest_side)
        if not (candidates and (smaller := failing((yield from _run(candidates, task))))):
            break
        smallest = smaller[0]
    return smallest


def _example(call: Call, uses_returned: bool, task: Task) -> Example:
    before, expected, got = call.before, call.expected, call.cells(uses_returned)
    if not (got and _has_shape_of(got, before)):
        return Example(before, expected, got, "The board has lost its shape.")
    x, y = next((x, y) for y, row in enumerate(got) for x, cell in enumerate(row) if cell != expected[y][x])
    block = blocks_within(task.right_program.rim(np.array(before, np.uint8)))[y, x]
    why = fates_under(rule_by(count_around, *task.counts))[block].reason
    was = "alive" if before[y][x] else "dead"
    text = f"Row {y}, column {x} should be {expected[y][x]}, not {got[y][x]}. It was {was}, with {why}."
    return Example(before, expected, got, text)


def _mistakes(calls: list[Call], smallest: Call, uses_returned: bool, task: Task) -> list[Mistake]:
    """Name the mistakes from the result on the checker's test board.

    The smallest board is too simple to tell them apart.
    """
    diagnosed = next(call for call in calls if call.before == boards.DIAGNOSED_BOARD)
    for call in smallest, diagnosed:
        if not ((got := call.cells(uses_returned)) and _has_shape_of(got, call.before)):
            return [RESHAPED]
        if any(cell in ("'0'", "'1'") for row in got for cell in row):
            return [AS_TEXT]
        if any(cell not in (0, 1) for row in got for cell in row):
            return [MARKS_LEFT]
    return [
        Mistake(one.name, USE_MARKS) if one.advice == IN_PLACE.advice else one
        for one in _diagnosed(json.dumps(got), task)
    ]


@lru_cache(maxsize=256)
def _diagnosed(output: str, task: Task) -> list[Mistake]:
    rows = ["".join("bo"[cell] for cell in row) for row in boards.DIAGNOSED_BOARD]
    rle = f"x = {len(rows[0])}, y = {len(rows)}, rule = {task.counts}\n{'$'.join(rows)}!"
    return check(rle, output, 1, task.edges, Quota()).mistakes


def _has_shape_of(cells: ResultCells, board: Rows) -> bool:
    return list(map(len, cells)) == list(map(len, board))
