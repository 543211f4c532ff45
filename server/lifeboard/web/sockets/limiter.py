"""How fast one connection may send. One that is too fast is made to wait, and so holds up nobody but itself."""

import time

import gevent

from lifeboard.rooms.token_bucket import TokenBucket
from lifeboard.web.runtime.yielding import rest

MAX_MESSAGE_BYTES = 3 * 2**20  # Enough for the longest stroke.
GUEST_MESSAGE_BYTES = 300 * 2**10
GUEST_MESSAGES_A_SECOND, GUEST_BYTES_A_SECOND = 150, 50_000
BURST_SECONDS = 2
HOST_FACTOR = 10
BYTES_AS_A_MESSAGE = 4000
LONGEST_WAIT_SECONDS = 5


class ConnectionLimiter:
    def __init__(self) -> None:
        self.is_host = False
        self._messages = TokenBucket(GUEST_MESSAGES_A_SECOND, BURST_SECONDS * GUEST_MESSAGES_A_SECOND)
        self._bytes = TokenBucket(GUEST_BYTES_A_SECOND, GUEST_MESSAGE_BYTES)

    def admits(self, size: int) -> bool:
        """Wait until a message may be handled. Returns False if it is too long, or the wait would be."""
        now = time.monotonic()
        if (size > GUEST_MESSAGE_BYTES and not self.is_host) or self._messages.wait(now) > LONGEST_WAIT_SECONDS:
            return False
        if wait := self._messages.spend(self._cost(1 + size // BYTES_AS_A_MESSAGE), now):
            gevent.sleep(wait)
        return True

    def pace(self, size: int) -> None:
        """Wait after reading bytes. This always yields, so that other connections are served."""
        rest(self._bytes.spend(self._cost(size), time.monotonic()))

    def _cost(self, amount: int) -> float:
        return amount / HOST_FACTOR if self.is_host else amount
