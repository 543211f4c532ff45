"""One timer for many boards. A timer and a switch of greenlets for each would cost as much as their turns."""

import logging
import time
from collections.abc import Callable

import gevent
from gevent.event import Event

from lifeboard.web.runtime.yielding import rest

ROUND_SECONDS = 0.004

Callback = Callable[[], float | None]
"""It must not wait. It returns when to call it again, if at all."""


class SharedTimer:
    def __init__(self) -> None:
        self.is_behind = False
        """Whether its last round was too short for all that was due."""
        self._due: dict[Callback, float] = {}
        self._greenlet: gevent.Greenlet[[], None] | None = None

    def call_until(self, done: Event, callback: Callback, at: float) -> None:
        """Wait for `done`. Meanwhile `callback` is called from the time `at`, by `perf_counter`."""
        self._due[callback] = at
        self._greenlet = self._greenlet or gevent.spawn(self._run)  # A greenlet that has ended is false.
        try:
            done.wait()
        finally:
            self._due.pop(callback, None)

    def _run(self) -> None:
        while self._due:
            end = time.perf_counter() + ROUND_SECONDS
            self._call_those_due(end)
            left = end - time.perf_counter()
            self.is_behind = left <= 0
            rest(left)
        self.is_behind = False

    def _call_those_due(self, end: float) -> None:
        """The longest overdue go first, so that all get an equal share when there is too little time."""
        for callback in sorted(self._due, key=self._due.__getitem__):
            if (now := time.perf_counter()) > end or self._due.get(callback, now) > now:
                break
            try:
                if self._due.pop(callback, None) is not None and (at := callback()) is not None:
                    self._due[callback] = max(at, now)
            except Exception:
                logging.getLogger(__name__).exception("A board's timer failed.")
