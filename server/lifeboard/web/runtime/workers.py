"""The threads that do everything slow, so that the event loop only moves bytes."""

from collections.abc import Callable
from typing import TypeVar

from gevent.threadpool import ThreadPool

Result = TypeVar("Result")

_pools: list[ThreadPool] = []
"""Pools are never freed: with libuv, which Windows uses, collecting one crashes the process."""


class Workers:
    def __init__(self, count: int) -> None:
        self._pool = ThreadPool(count)
        _pools.append(self._pool)

    def run(self, work: Callable[[], Result]) -> Result:
        """Wait for the result, or the exception, while other greenlets carry on."""

        def outcome() -> tuple[Result] | Exception:  # gevent would print any exception, however expected.
            try:
                return (work(),)
            except Exception as error:
                return error

        return result_of(self._pool.apply(outcome))


def result_of(outcome: tuple[Result] | Exception) -> Result:
    """Return the result in the tuple, or raise the exception. The caller must keep no reference to `outcome`."""
    if isinstance(outcome, Exception):
        try:
            raise outcome
        finally:
            del outcome  # Its traceback holds this frame, and that cycle would keep a failed board's memory.
    return outcome[0]
