"""Long exports can be watched and cancelled, and hold up no smaller job."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import gevent
import pytest

from lifeboard import loads
from lifeboard.life.quota import Quota
from lifeboard.web.runtime.scheduler import MEDIUM_JOB, SMALL_JOB, WorkScheduler
from tests.support.held_exports import HELD, holding_exports
from tests.support.waiting import eventually
from tests.support.wire import PATIENCE, new_cookie


def test_an_export_tells_its_progress_and_only_its_own_browser_can_cancel_it(tmp_path):
    with ThreadPoolExecutor() as threads, holding_exports(tmp_path) as (server, release):
        room = f"/api/rooms/{server.new_room()}"
        assert server.request(f"{room}/open", HELD).status == 200

        def done(job, **headers):
            return json.loads(server.request(f"{room}/exports/{job}", **headers).body).get("done", 0)

        first, second = (threads.submit(server.request, f"{room}/export/rle?job={job}") for job in "ab")
        eventually(lambda: done("a") == done("b") == 0.5)
        assert done("b", Cookie=new_cookie()) == 0
        server.request(f"{room}/exports/b", "{}", Cookie=new_cookie())
        server.request(f"{room}/exports/a", "{}")
        assert (first.result(20).status, json.loads(first.result().body)) == (
            400,
            {"error": "The export was cancelled."},
        )
        release()
        assert loads(second.result(20).body).population == 5
        assert done("a") == done("b") == 0


@pytest.fixture
def occupy():
    """Gives a scheduler more jobs of a size than it has threads. They last until the test ends."""
    release, jobs = threading.Event(), []

    def occupy(scheduler, size, is_film=False):
        jobs.extend(gevent.spawn(scheduler.run_file_job, release.wait, Quota(), size, is_film) for _ in range(10))
        gevent.sleep(0)

    yield occupy
    release.set()
    gevent.joinall(jobs, raise_error=True)


def test_a_file_waits_for_neither_larger_ones_nor_films(occupy):
    scheduler = WorkScheduler()
    with gevent.Timeout(PATIENCE):
        occupy(scheduler, MEDIUM_JOB + 1)
        occupy(scheduler, 5, is_film=True)
        occupy(scheduler, SMALL_JOB + 1, is_film=True)
        assert scheduler.run_file_job(lambda: "medium", Quota(), MEDIUM_JOB) == "medium"
        occupy(scheduler, MEDIUM_JOB)
        assert scheduler.run_file_job(lambda: "small", Quota(), SMALL_JOB) == "small"
        assert scheduler.read_file(HELD.encode(), Quota(), lambda pattern: pattern.about.name) == "held"


def test_a_short_file_of_many_cells_is_not_read_among_the_small_ones(monkeypatch):
    scheduler, sizes = WorkScheduler(), []
    monkeypatch.setattr(scheduler, "run_file_job", lambda work, _quota, size: sizes.append(size) or work())
    assert scheduler.read_file(f"x = 0, y = 0\n{SMALL_JOB + 1}o!".encode(), Quota(), lambda _: "read") == "read"
    assert sizes == [SMALL_JOB, MEDIUM_JOB]
