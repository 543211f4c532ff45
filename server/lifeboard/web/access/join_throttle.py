"""Slows those who guess at rooms' codes, without locking out a class that shares their address.

Each new wrong code adds to its address's wait. A right code from a newcomer waits just as long, or the wait would give
the answer away; but it adds nothing, and those who are already in a room are never slowed.
"""

import time
from collections import deque

import gevent

from lifeboard.errors import TooManyRequestsError
from lifeboard.message import say
from lifeboard.rooms.token_bucket import TokenBucket

FREE_GUESSES, GUESSES_A_SECOND = 30, 2
LONGEST_WAIT_SECONDS = 8
MOST_ADDRESSES = 2000


class JoinThrottle:
    def __init__(self) -> None:
        self._addresses: dict[str, tuple[TokenBucket, deque[str]]] = {}

    def wait(self, address: str, wrong_code: str | None) -> None:
        new = TokenBucket(GUESSES_A_SECOND, FREE_GUESSES), deque[str](maxlen=FREE_GUESSES)
        bucket, tried = self._addresses[address] = self._addresses.pop(address, new)
        if len(self._addresses) > MOST_ADDRESSES:
            del self._addresses[next(iter(self._addresses))]
        wait = bucket.wait(time.monotonic())
        if wait > LONGEST_WAIT_SECONDS:
            raise TooManyRequestsError(
                say("Too many wrong codes have come from this network. Try again in a few seconds.")
            )
        if wrong_code is not None and wrong_code not in tried:  # A page whose room is gone asks again and again.
            tried.append(wrong_code)
            bucket.spend(1, time.monotonic())
        if wait:
            gevent.sleep(wait)
