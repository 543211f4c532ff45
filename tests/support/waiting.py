import time

import gevent


def eventually(condition):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + 20
    while not (value := condition()):
        assert time.monotonic() < deadline, "It never happened."
        gevent.sleep(0.03)  # An app in this process runs meanwhile.
    return value
