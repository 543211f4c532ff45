"""A token bucket that is handed the time. It can be overspent, and then says how long to wait."""

import math


class TokenBucket:
    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._slack = rate, burst / rate
        self._paid_at = -math.inf

    def wait(self, now: float) -> float:
        """The seconds until the bucket is no longer overspent."""
        return max(0.0, self._paid_at - self._slack - now)

    def spend(self, amount: float, now: float) -> float:
        """Take tokens, even if there are too few. Returns the seconds to wait afterwards."""
        self._paid_at = max(self._paid_at, now) + amount / self._rate
        return self.wait(now)
