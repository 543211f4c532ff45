"""When a playing board is due to advance, and by how much.

Time passes in beats, about 60 a second at most. A faster speed has longer strides, always powers of two,
which the plane takes in one step. At full speed the stride doubles for as long as beats end promptly,
and shrinks when they drag.
"""

import math

MOST_BEATS_A_SECOND = 64
LONGEST_CATCH_UP = 0.25

FIRST_LOG2_STRIDE, LAST_LOG2_STRIDE = 8, 64
PROMPT_BEAT, DRAGGING_BEAT = 0.05, 0.3
TIME_TO_DOUBLE = 0.5


class Pace:
    def __init__(self, speed: float | None, now: float, beat_at_once: bool = True) -> None:
        """`speed` is in generations a second; None is as fast as the engine goes."""
        self.speed = speed
        self.owed = 0
        """Generations left in this beat."""
        self._log2_stride = (
            FIRST_LOG2_STRIDE if speed is None else max(0, math.ceil(math.log2(speed / MOST_BEATS_A_SECOND)))
        )
        self._interval = 1 / MOST_BEATS_A_SECOND if speed is None else self.stride / speed
        self._next_beat = now if beat_at_once else now + self._interval
        self._began = self._worked = self._changed = now
        self._halvings = 1

    @property
    def stride(self) -> int:
        return 1 << self._log2_stride

    @property
    def wake_at(self) -> float:
        return self._worked if self.owed else self._next_beat

    def due(self, now: float) -> int:
        """The generations to work towards now. Take what passes off `owed`."""
        if now - self._worked > LONGEST_CATCH_UP + self._interval and not self.owed:
            self._next_beat = max(self._next_beat, now)  # No one was watching: there is nothing to make up.
        if not self.owed and now >= self._next_beat:
            if self.speed is None and self._worked - self._began < PROMPT_BEAT:
                self._lengthen(now)
            self.owed, self._began = self.stride, now
            self._next_beat = max(self._next_beat + self._interval, now - LONGEST_CATCH_UP)
        elif self.owed and self.speed is None and now - self._began > DRAGGING_BEAT:
            self._shorten(now)
        if self.owed:
            self._worked = now
        return self.owed

    def _lengthen(self, now: float) -> None:
        self._halvings = 1
        if now - self._changed >= TIME_TO_DOUBLE:
            self._log2_stride, self._changed = min(self._log2_stride + 1, LAST_LOG2_STRIDE), now

    def _shorten(self, now: float) -> None:
        self._log2_stride = max(self._log2_stride - self._halvings, 0)
        self._halvings *= 2
        self.owed, self._began, self._changed = min(self.owed, self.stride), now, now
