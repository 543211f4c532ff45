"""How a busy greenlet lets the rest of the server run."""

import gevent

HIGHEST_PRIORITY = 2


def rest(seconds: float) -> None:
    """Sleep, and even for no time let timers and sockets be served. gevent.sleep(0) does that only once in fifty."""
    if seconds > 0:
        gevent.sleep(seconds)
    else:
        gevent.idle(HIGHEST_PRIORITY)
