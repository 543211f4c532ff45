"""`lifeboard.mark`: the page's harness and marker, joined in the caller's own Python."""

import inspect
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from typing import Any, Literal

import msgspec

from lifeboard.languages import ENGLISH
from lifeboard.learn.marking.boards import brief_of
from lifeboard.learn.marking.harness.calling import Caller
from lifeboard.learn.marking.harness.failures import failure_of
from lifeboard.learn.marking.harness.finding import best_trial
from lifeboard.learn.marking.harness.stopping import CALL_SECONDS, SECONDS_A_CELL, Allowance
from lifeboard.learn.marking.marker import batches_for
from lifeboard.learn.marking.messages import Batch, BatchResult, Marking
from lifeboard.learn.marking.task import Task


class _Discarded(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


@contextmanager
def _without_terminal() -> Iterator[None]:
    usual, sys.stdin = sys.stdin, io.StringIO()
    try:
        with redirect_stdout(_Discarded()):
            yield
    finally:
        sys.stdin = usual


def mark(
    function: Callable[[Any], object], *, edges: Literal["dead", "wrap", "infinite"] = "dead", in_place: bool = True
) -> Marking:
    """Mark a function that works out one generation of Life. It runs in this process, with no sandbox."""
    if not callable(function):
        raise TypeError(f"mark takes a function, not {type(function).__name__}.")
    if edges not in ("dead", "wrap", "infinite"):
        raise ValueError(f'edges must be "dead", "wrap" or "infinite", not {edges!r}.')
    task = Task(edges, in_place=bool(in_place))
    namespace = getattr(inspect.unwrap(function), "__globals__", {})
    with _without_terminal(), ExitStack() as afterwards:
        caller = best_trial(function, msgspec.to_builtins(brief_of(task)), True, namespace).caller
        if sizes := caller.form.sizes:
            afterwards.callback(namespace.update, {name: namespace[name] for name in sizes.heights + sizes.widths})
        batches = batches_for(task)
        batch = next(batches)
        while True:
            result = _results(caller, batch)
            try:
                batch = batches.send(result)
            except StopIteration as finished:
                return msgspec.convert(ENGLISH.builtins(finished.value), Marking)


def _results(caller: Caller, batch: Batch) -> BatchResult:
    values, failure = [], None
    try:
        for board in batch.boards:
            with Allowance(CALL_SECONDS + SECONDS_A_CELL * len(board) * len(board[0])):
                values.append(getattr(caller, batch.method)(board))
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        code = getattr(inspect.unwrap(caller.function), "__code__", None)
        failure = failure_of(error, code.co_filename if code else "")
    return msgspec.convert({"values": values, "failure": failure, "has_loaded": True}, BatchResult)
