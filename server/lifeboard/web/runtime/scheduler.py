"""Which threads do which work. A guest's is done apart from the hosts', and within that guest's share of a core."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

import gevent
from gevent.lock import Semaphore

from lifeboard.errors import PatternError
from lifeboard.formats import detect
from lifeboard.formats.pattern import Pattern
from lifeboard.life.analysis.work import Work
from lifeboard.life.limits import SHARE, Share
from lifeboard.rooms.token_bucket import TokenBucket
from lifeboard.web.runtime.workers import Result, Workers

CORES = os.cpu_count() or 1
LARGE = 500_000
ANALYSIS_SECONDS, ANALYSIS_REST_SECONDS, LONGEST_ANALYSIS_SECONDS = 0.002, 0.004, 0.03
SHARE_OF_A_CORE, BURST_SECONDS = 0.25, 0.5
LONGEST_CHARGE_SECONDS = 1  # Work that had to wait for the compiler is not the guest's fault.


class GuestShare(Share):
    def __init__(self) -> None:
        super().__init__()
        self.processor = TokenBucket(SHARE_OF_A_CORE, BURST_SECONDS)
        self.has_errand = False


_shares: WeakValueDictionary[str, GuestShare] = WeakValueDictionary()


def share_of(member: str) -> GuestShare:
    return _shares.setdefault(member, GuestShare())


def _run_within(share: GuestShare, workers: Workers | None, work: Callable[[], Result]) -> Result:
    """Rest until the guest is back within their share, and then do the work and charge for it."""
    took = 0.0
    clock = time.thread_time if workers else time.perf_counter  # The first is a system call, made with the GIL held.

    def timed() -> Result:
        nonlocal took
        began = clock()
        try:
            return work()
        finally:
            took = clock() - began

    if rest := share.processor.wait(time.perf_counter()):
        gevent.sleep(rest)
    try:
        return workers.run(timed) if workers else timed()
    finally:
        share.processor.spend(min(took, LONGEST_CHARGE_SECONDS), time.perf_counter())


class WorkScheduler:
    """Separate threads for each kind of work, so that no kind queues behind a slower one."""

    def __init__(self) -> None:
        self.thumbnails, self.start_up = Workers(2), Workers(2)
        self._turns, self._guests_turns = Workers(max(8, CORES)), Workers(max(2, CORES // 2))
        self._small_files, self._large_files, self._guests_files = Workers(8), Workers(1), Workers(2)
        self._analysis, self._analysis_queue, self._scouts_queue = Workers(1), Semaphore(), Semaphore()
        self._analysed_at = 0.0

    def turn(self, work: Callable[[], Result], is_light: bool = False) -> Result:
        """Light turns are taken on the event loop: on a busy server, the trip to a thread takes longer than a frame."""
        if isinstance(share := SHARE.get(), GuestShare):
            return _run_within(share, None if is_light else self._guests_turns, work)
        return work() if is_light else self._turns.run(work)

    def errand(self, work: Callable[[], Result], is_large: bool = False) -> Result:
        """Work on a file. Large ones take turns, which bounds their memory."""
        if not isinstance(share := SHARE.get(), GuestShare):
            return (self._large_files if is_large else self._small_files).run(work)
        with _one_at_a_time():
            return _run_within(share, self._guests_files, work)

    def read(self, data: bytes, use: Callable[[Pattern], Result]) -> Result:
        """Ten bytes can hold 50 million cells, so a file is small only if a guest could open it."""

        def if_small() -> Pattern | None:
            SHARE.set(Share())  # A worker has its own copy of the context.
            try:
                return detect.read(data)
            except PatternError:
                return None

        small = self.errand(if_small) if len(data) <= LARGE else None
        return self.errand(lambda: use(small or detect.read(data)), is_large=not small)

    def analyse(self, work: Work[Result]) -> Result:
        with _one_at_a_time():
            while (done := self._analyse_a_little(work, LONGEST_ANALYSIS_SECONDS)) is None:
                pass
        return done[0]

    def scout_a_little(self, work: Work[Result]) -> tuple[Result] | None:
        """No one waits for scouts, so together they count as one: a class's would leave a census no turns."""
        with self._scouts_queue:
            done = self._analyse_a_little(work, ANALYSIS_SECONDS)
        gevent.sleep(0)
        return done

    def _analyse_a_little(self, work: Work[Result], most_seconds: float) -> tuple[Result] | None:
        """All analysis takes turns on one thread, which mostly rests: Python there holds up frames everywhere.

        A busy event loop draws the rests out. The turns then lengthen to match, or a census would take minutes.
        """

        def a_little() -> tuple[Result] | None:
            now = time.perf_counter()
            end = now + max(ANALYSIS_SECONDS, min((now - self._analysed_at) / 3, most_seconds))
            try:
                while time.perf_counter() < end:
                    next(work)
            except StopIteration as stop:
                return (stop.value,)
            finally:
                self._analysed_at = time.perf_counter()
            return None

        with self._analysis_queue:
            done = self._analysis.run(a_little)
            gevent.sleep(ANALYSIS_REST_SECONDS)
        gevent.sleep(0)  # Or this greenlet would take the next turn as well.
        return done


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """For a guest."""
    share = found if isinstance(found := SHARE.get(), GuestShare) else GuestShare()
    if share.has_errand:
        raise PatternError("Your last request is still being worked on. Try again in a moment.")
    share.has_errand = True
    try:
        yield
    finally:
        share.has_errand = False
