"""When a bounded board first comes back to a state that it has been in, found without looking at every generation.

The board is sampled every STRIDE generations until two samples are alike. The first of those two is less than a stride
past the start of the cycle, and their distance is a multiple of the period. The period is then the least divisor of
that which works, and the start is found by bisection. So the engine's kernel does nearly all the work.
"""

from typing import NamedTuple

from lifeboard.life.analysis.job import advancing, finished
from lifeboard.life.engine import BoundedEngine
from lifeboard.life.rules.rule import Rule

STRIDE = 240
"""The periods of the common oscillators all divide this."""


class Cycle(NamedTuple):
    start: int
    period: int
    engine: BoundedEngine
    """The board at `start`."""


def cycle_of(engine: BoundedEngine, rule: Rule, limit: int) -> Cycle | None:
    """None if no state has been seen twice after about `limit` generations."""

    def later(start: BoundedEngine, generations: int) -> BoundedEngine:
        finished(advancing(copy := start.snapshot(), rule, generations))
        return copy

    runner, seen, now = engine.snapshot(), dict[int, int](), 0
    while (first := seen.setdefault(runner.fingerprint(), now)) == now:
        if now > limit:
            return None
        finished(advancing(runner, rule, STRIDE))
        now += STRIDE

    wanted, period = runner.fingerprint(), 0
    for divisor in (one for one in range(1, now - first + 1) if (now - first) % one == 0):
        finished(advancing(runner, rule, divisor - period))
        period = divisor
        if runner.fingerprint() == wanted:
            break

    # `before` is at `low`, which is not yet in the cycle. `ahead` is a period later.
    low, high = max(first - STRIDE, 0), first
    before = later(engine, low)
    ahead = later(before, period)
    while high - low > 1:
        step = (high - low) // 2
        middle, middle_ahead = later(before, step), later(ahead, step)
        if middle.fingerprint() == middle_ahead.fingerprint():
            high = low + step
        else:
            low, before, ahead = low + step, middle, middle_ahead
    return Cycle(high, period, later(before, high - low))
