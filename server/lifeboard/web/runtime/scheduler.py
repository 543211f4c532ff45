"""Which threads do which work. Work for a guest runs on threads of its own, within that guest's part of a core."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from weakref import WeakKeyDictionary, WeakValueDictionary

import gevent
from gevent.lock import Semaphore

from lifeboard.errors import RefusedError
from lifeboard.formats import detect
from lifeboard.formats.pattern import Pattern
from lifeboard.formats.states.rule_files import RuleFolder
from lifeboard.life.analysis.job import Job
from lifeboard.life.memory import GuestAccount
from lifeboard.life.quota import Quota
from lifeboard.life.rules.lookup import FindTable, first_of, no_tables
from lifeboard.message import say
from lifeboard.rooms.token_bucket import TokenBucket
from lifeboard.web.runtime.shared_timer import SharedTimer
from lifeboard.web.runtime.workers import Result, Workers

CORES = os.cpu_count() or 1
LARGE_JOB = 8_000_000
"""Jobs of more bytes or cells than this run one at a time, which bounds their memory."""
ANALYSIS_SECONDS, ANALYSIS_REST_SECONDS, LONGEST_ANALYSIS_SECONDS = 0.002, 0.004, 0.03
BUSY_REST_SECONDS = 0.1
"""The rest between turns of background analysis, while guests' boards cannot keep their pace."""
GUEST_CORES, BURST_SECONDS = 0.25, 0.5
LONGEST_CHARGE_SECONDS = 1  # Work that had to wait for the compiler is not the guest's fault.


class WorkScheduler:
    """Every call waits for its result, while other greenlets carry on."""

    def __init__(self, rule_folder: RuleFolder | None = None) -> None:
        self.rule_folder = rule_folder or RuleFolder()
        """Where work that meets an unknown rule looks for its file."""
        self.jobs = Workers(32)
        """For work that belongs to no board's turn, such as files and pictures."""
        self._turns, self._guests_work = Workers(max(8, CORES)), Workers(max(4, CORES // 2))
        self._large_job = threading.Lock()
        self.allows_light_turns = True
        """It is False while a light turn might have to wait for the compiler."""
        self.guests_timer = SharedTimer()
        self._analysis, self._analysis_queue, self._background_queue = Workers(1), Semaphore(), Semaphore()
        self._analysed_at, self._waiting_for_analysis = 0.0, 0
        self._accounts = WeakValueDictionary[str, GuestAccount]()
        self._processor_time = WeakKeyDictionary[GuestAccount, TokenBucket]()
        self._guests_with_requests: set[GuestAccount | None] = set()

    def account_of(self, member: str) -> GuestAccount:
        """A guest has one account for all their boards, in all rooms."""
        return self._accounts.setdefault(member, GuestAccount())

    def run_turn(self, work: Callable[[], Result], quota: Quota, is_light: bool = False) -> Result:
        """Light turns run on the event loop: on a busy server, the trip to a thread takes longer than a frame."""
        is_light &= self.allows_light_turns
        if quota.guest:
            return self._run_for_guest(quota.guest, None if is_light else self._guests_work, work)
        return work() if is_light else self._turns.run(work)

    def runs_light_turn_at_once(self, guest: GuestAccount) -> bool:
        return self.allows_light_turns and not self._allowance_of(guest).wait(time.perf_counter())

    def run_file_job(self, work: Callable[[], Result], quota: Quota, size: int = 0) -> Result:
        def run(limits: Quota) -> Result:
            limits.check_job_size(size)
            return work()

        return self._run_job(run, quota)

    def read_file(
        self, data: bytes, quota: Quota, use: Callable[[Pattern], Result], find_table: FindTable = no_tables
    ) -> Result:
        find_table = first_of(find_table, self.rule_folder.find)
        return self._run_job(lambda limits: use(detect.read(data, limits, find_table)), quota)

    def analyse(self, work: Job[Result], quota: Quota) -> Result:
        with self._one_request_at_a_time(quota):
            self._waiting_for_analysis += 1
            try:
                while (done := self._analyse_a_little(work, LONGEST_ANALYSIS_SECONDS)) is None:
                    pass
            finally:
                self._waiting_for_analysis -= 1
        return done[0]

    def analyse_in_background(self, work: Job[Result]) -> tuple[Result] | None:
        """Do a little of some work that no one is waiting for. Returns its result in a tuple, once it has one.

        All such work takes one place in the queue, or a class's thirty boards would leave a census no turns.
        """
        with self._background_queue:
            if self.guests_timer.is_behind:
                gevent.sleep(BUSY_REST_SECONDS)
            done = self._analyse_a_little(work, ANALYSIS_SECONDS)
        gevent.sleep(0)
        return done

    def _run_job(self, work: Callable[[Quota], Result], quota: Quota) -> Result:
        """Ten bytes can hold 50 million cells, so a job may find out only part of the way through that it is large."""
        if quota.guest:
            with self._one_request_at_a_time(quota):
                return self._run_for_guest(quota.guest, self._guests_work, lambda: work(quota))

        def run() -> Result:
            is_large = False

            def check_job_size(size: int) -> None:
                nonlocal is_large
                if size > LARGE_JOB and not is_large:
                    is_large = True
                    held.enter_context(self._large_job)

            with ExitStack() as held:
                try:
                    return work(replace(quota, check_job_size=check_job_size))
                finally:
                    is_large = True  # Nothing that kept the quota may take the lock later.

        return self.jobs.run(run)

    def _analyse_a_little(self, work: Job[Result], most_seconds: float) -> tuple[Result] | None:
        """All analysis takes turns on one thread, which mostly rests: Python there holds up frames everywhere.

        A busy event loop draws the rests out. The turns then lengthen to match, or a census would take minutes.
        """

        def a_little() -> tuple[Result] | None:
            now = time.perf_counter()
            end = now + max(
                ANALYSIS_SECONDS, min((now - self._analysed_at) * max(1, self._waiting_for_analysis) / 3, most_seconds)
            )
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
        gevent.sleep(0)  # Otherwise this greenlet would take the next turn as well.
        return done

    def _run_for_guest(self, guest: GuestAccount, workers: Workers | None, work: Callable[[], Result]) -> Result:
        """Wait until the guest is back within their part of a core, and then do the work and charge them for it."""
        allowance, took = self._allowance_of(guest), 0.0
        clock = time.thread_time if workers else time.perf_counter  # thread_time is too slow for the event loop.

        def timed() -> Result:
            nonlocal took
            began = clock()
            try:
                return work()
            finally:
                took = clock() - began

        if rest := allowance.wait(time.perf_counter()):
            gevent.sleep(rest)
        try:
            return workers.run(timed) if workers else timed()
        finally:
            allowance.spend(min(took, LONGEST_CHARGE_SECONDS), time.perf_counter())

    def _allowance_of(self, guest: GuestAccount) -> TokenBucket:
        known = self._processor_time.get(guest)
        return known or self._processor_time.setdefault(guest, TokenBucket(GUEST_CORES, BURST_SECONDS))

    @contextmanager
    def _one_request_at_a_time(self, quota: Quota) -> Iterator[None]:
        if quota.guest and quota.guest in self._guests_with_requests:
            raise RefusedError(say("Your last request is still being worked on. Try again in a moment."))
        self._guests_with_requests.add(quota.guest)
        try:
            yield
        finally:
            self._guests_with_requests.discard(quota.guest)
