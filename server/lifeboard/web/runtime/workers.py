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

        found = self._pool.apply(outcome)
        if isinstance(found, Exception):
            try:
                raise found
            finally:
                del found  # Its traceback holds this frame, and that cycle would keep a failed board's memory.
        result: Result = found[0]
        return result
