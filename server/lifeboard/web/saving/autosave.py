"""When a board or a roster is saved: soon after a command, every few seconds during play, and again if that fails."""

import logging
import time
from collections.abc import Callable

import gevent
from gevent.event import Event
from gevent.lock import Semaphore

from lifeboard.errors import RefusedError, cause_of
from lifeboard.message import Clause, Message, say
from lifeboard.store.database import StoreError

AFTER_COMMAND_SECONDS, LONGEST_DELAY_SECONDS = 0.1, 1
WHILE_RUNNING_SECONDS = 2
FAULT = Clause(say("Lifeboard hit a fault of its own."))


class Autosaver:
    def __init__(
        self, write: Callable[[], Message | None], report: Callable[[Message | None], None] = lambda _: None
    ) -> None:
        """`write` raises if it should be tried again, and returns any problem that trying again would not mend.

        `report` is called when the problem changes, and with None when it is over.
        """
        self._write, self._report = write, report
        self._changed, self._commanded, self._saving = Event(), Event(), Semaphore()
        self._problem: Message | None = None
        self._is_closed, self._saves_begun = False, 0
        self._greenlet = gevent.spawn(self._run)

    @property
    def is_saved(self) -> bool:
        return not self._changed.is_set() and not self._saving.locked()

    def note_change(self, by_command: bool = True) -> None:
        self._changed.set()
        if by_command:
            self._commanded.set()

    def save(self) -> Message | None:
        """Save now, if anything has changed. Returns the reason if that could not be done."""
        begun = self._saves_begun
        with self._saving:
            # A save that began while this one waited has already stored what this one was called for.
            if self._changed.is_set() and not self._is_closed and begun == self._saves_begun:
                self._saves_begun += 1
                self._changed.clear()
                self._commanded.clear()
                if (problem := self._try_writing()) != self._problem:
                    self._problem = problem
                    self._report(problem)
        return self._problem

    def close(self) -> None:
        """Nothing is saved after this."""
        self._is_closed = True
        self._greenlet.kill(block=False)

    def _run(self) -> None:
        took = 0.0
        while self._changed.wait():
            self._commanded.wait(max(WHILE_RUNNING_SECONDS, 4 * took))  # Saving takes a fifth of the time at most.
            # While saves are slow, as on a crowded server, several strokes share one.
            gevent.sleep(max(AFTER_COMMAND_SECONDS, min(2 * took, LONGEST_DELAY_SECONDS)))
            began = time.perf_counter()
            self.save()
            took = time.perf_counter() - began

    def _try_writing(self) -> Message | None:
        try:
            return self._write()
        except (StoreError, RefusedError) as error:
            self._changed.set()
            return Clause(cause_of(error))
        except Exception:
            if self._problem != FAULT:
                logging.getLogger(__name__).exception("A board could not be saved.")
            self._changed.set()
            return FAULT
