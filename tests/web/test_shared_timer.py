import time

import gevent
from gevent.event import Event

from lifeboard.web.runtime.shared_timer import ROUND_SECONDS, SharedTimer
from lifeboard.web.runtime.yielding import rest
from tests.support.wire import PATIENCE


def repeating(timer, calls, name, count, work=lambda: None):
    """A greenlet whose callback is always overdue, until it has been called `count` times."""
    done = Event()

    def callback():
        work()
        calls.append(name)
        return 0 if calls.count(name) < count else done.set()

    return gevent.spawn(timer.call_until, done, callback, 0)


def finish(*greenlets):
    assert len(gevent.joinall(greenlets, PATIENCE, raise_error=True)) == len(greenlets)


def test_a_callback_is_called_no_sooner_than_it_asks_and_not_after_its_waiter_has_gone():
    timer, done, times = SharedTimer(), Event(), []

    def callback():
        times.append(time.perf_counter())
        if len(times) == 3:
            done.set()
        return times[-1] + 5 * ROUND_SECONDS

    timer.call_until(done, callback, first := time.perf_counter() + 5 * ROUND_SECONDS)
    gevent.sleep(15 * ROUND_SECONDS)
    assert len(times) == 3
    assert first <= times[0] <= times[1] - 5 * ROUND_SECONDS <= times[2] - 10 * ROUND_SECONDS
    finish(repeating(timer, [], "after a time with none", 1))


def test_with_too_little_time_callbacks_take_turns_and_other_timers_are_served():
    timer, calls = SharedTimer(), []
    gevent.spawn_later(ROUND_SECONDS, lambda: calls.append(timer.is_behind))
    finish(*(repeating(timer, calls, name, 4, lambda: time.sleep(2 * ROUND_SECONDS)) for name in "abc"))
    assert True in calls[:4]
    assert [name for name in calls if name is not True] == list("abc" * 4)


def test_a_callback_that_fails_stops_no_other(caplog):
    timer, calls = SharedTimer(), []
    failing = repeating(timer, calls, "failing", 1, lambda: 1 / 0)
    finish(repeating(timer, calls, "sound", 3))
    failing.kill()
    assert (calls, [record.exc_info[0] for record in caplog.records]) == (["sound"] * 3, [ZeroDivisionError])


def test_a_rest_of_no_time_serves_a_timer_that_is_due():
    waking = gevent.spawn_later(0.001, lambda: None)
    time.sleep(0.02)
    for _ in range(5):
        rest(0)
    assert waking.dead
