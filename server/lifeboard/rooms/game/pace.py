"""When a playing board is due to advance, and by how much.

Time passes in ticks, about 60 a second at most. Each tick advances the board by a stride of generations. Strides are
powers of two, which the plane takes in one step. At full speed the stride doubles for as long as ticks end quickly,
and shrinks when they are slow.
"""

import math

MOST_TICKS_A_SECOND = 64
LONGEST_CATCH_UP_SECONDS = 0.25

FIRST_LOG2_STRIDE, LAST_LOG2_STRIDE = 8, 64
QUICK_TICK_SECONDS, SLOW_TICK_SECONDS = 0.05, 0.3
SECONDS_TO_DOUBLE = 0.5


class Pace:
    def __init__(self, speed: float | None, now: float, tick_at_once: bool = True) -> None:
        """`speed` is in generations a second; None is as fast as the engine goes."""
        self.speed = speed
        self.remaining = 0
        """Generations left in this tick."""
        self._log2_stride = (
            FIRST_LOG2_STRIDE if speed is None else max(0, math.ceil(math.log2(speed / MOST_TICKS_A_SECOND)))
        )
        self._interval = 1 / MOST_TICKS_A_SECOND if speed is None else self.stride / speed
        self._next_tick = now if tick_at_once else now + self._interval
        self._began = self._worked = self._changed = now
        self._halvings = 1

    @property
    def stride(self) -> int:
        return 1 << self._log2_stride

    @property
    def wake_at(self) -> float:
        return self._worked if self.remaining else self._next_tick

    def due(self, now: float) -> int:
        """The generations to work towards now. The caller subtracts those that pass from `remaining`."""
        if now - self._worked > LONGEST_CATCH_UP_SECONDS + self._interval and not self.remaining:
            self._next_tick = max(self._next_tick, now)  # Time that passed with no page watching is not made up.
        if not self.remaining and now >= self._next_tick:
            if self.speed is None and self._worked - self._began < QUICK_TICK_SECONDS:
                self._lengthen(now)
            self.remaining, self._began = self.stride, now
            self._next_tick = max(self._next_tick + self._interval, now - LONGEST_CATCH_UP_SECONDS)
        elif self.remaining and self.speed is None and now - self._began > SLOW_TICK_SECONDS:
            self._shorten(now)
        if self.remaining:
            self._worked = now
        return self.remaining

    def _lengthen(self, now: float) -> None:
        self._halvings = 1
        if now - self._changed >= SECONDS_TO_DOUBLE:
            self._log2_stride, self._changed = min(self._log2_stride + 1, LAST_LOG2_STRIDE), now

    def _shorten(self, now: float) -> None:
        self._log2_stride = max(self._log2_stride - self._halvings, 0)
        self._halvings *= 2
        self.remaining, self._began, self._changed = min(self.remaining, self.stride), now, now
