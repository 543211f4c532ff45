"""Long exports can be watched and cancelled, and hold up no smaller job."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import gevent

from lifeboard import loads
from lifeboard.life.quota import Quota
from lifeboard.web.runtime.scheduler import LARGE_JOB, WorkScheduler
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


def test_small_files_go_ahead_of_a_large_job_and_a_short_file_of_many_cells_waits_for_it():
    scheduler, started, release = WorkScheduler(), threading.Event(), threading.Event()

    def read(text):
        return scheduler.read_file(text.encode(), Quota(), lambda _: release.is_set())

    with gevent.Timeout(PATIENCE):
        large = gevent.spawn(scheduler.run_file_job, lambda: (started.set(), release.wait()), Quota(), LARGE_JOB + 1)
        eventually(started.is_set)
        many = gevent.spawn(read, f"x = 0, y = 0\n{LARGE_JOB + 1}o!")
        assert (read(HELD), many.join(0.3), many.ready()) == (False, None, False)
        release.set()
        assert (many.get(), large.get()) == (True, (None, True))
