import time


def eventually(condition):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + 20
    while not (value := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.03)
    return value
