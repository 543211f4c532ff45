"""How long a step the plane takes at once.

Longer steps cover more time for the same work, but nothing shows until one ends, and one that fills
the pool is wasted. So steps start short and double: at once while they are cheap, after a few when
they are not, and never when the last took much of the pool.
"""

from dataclasses import dataclass

CHEAP_EFFORT = 1_000_000
COSTLY_STEPS_TO_DOUBLE = 4
POOL_ROWS_PER_EFFORT = 12


@dataclass
class StepSize:
    log2_step: int = 10
    _travelled: int = 0
    _steps: int = 0

    def towards(self, generations: int) -> int:
        """The log2 of the next step."""
        return min(self.log2_step, generations.bit_length() - 1)

    def finished(self, log2_step: int, effort: int, pool_rows: int) -> None:
        if log2_step < self.log2_step:
            return
        self._travelled += 1 << log2_step
        self._steps += 1
        # Double only at a multiple of the new step. A pattern whose period is a power of two then reuses its cached
        # results.
        aligned = self._travelled % (2 << log2_step) == 0
        worth_it = effort < CHEAP_EFFORT or self._steps >= COSTLY_STEPS_TO_DOUBLE
        if aligned and worth_it and effort * POOL_ROWS_PER_EFFORT < pool_rows:
            self.log2_step, self._steps = log2_step + 1, 0

    def overflowed(self, log2_step: int) -> None:
        self.log2_step, self._steps = max(log2_step - 2, 0), 0
