"""The exact generation at which a board dies out, or starts to repeat.

The detector runs the board one generation at a time and remembers each, so the first that it has seen before gives the
answer. To catch up with a fast game it leaps between such stretches of watching; if it lands where the board already
repeats, it finds the start by bisection.

On the plane, spaceships that fly off keep a board from ever repeating. There it has settled once its population does,
and still does so a million generations later. Only HashLife can look so far ahead.
"""

from collections.abc import Callable
from typing import NamedTuple

from lifeboard.life.analysis.identify import Identity, effort_of, identifying
from lifeboard.life.analysis.job import Job, advancing
from lifeboard.life.engine import Engine
from lifeboard.life.rules.rule import Rule
from lifeboard.life.rules.two_state import TwoStateRule

WATCH = 1000
"""The generations of one stretch of watching, and so the longest period that is found."""
MOST_EFFORT = 100_000
"""The detector gives up on a board of which one generation costs more than this."""
LONGEST_POPULATION_PERIOD = 30
STEADY = 120
"""The generations for which a population must repeat before it is believed."""
FAR = 2**20


class Ending(NamedTuple):
    generation: int
    """Counted from the generation at which the search began."""
    identity: Identity | None
    """None when parts of it fly apart for ever."""

    def sentence(self, start: int = 0) -> str:
        at = f"at generation {start + self.generation:,}"
        if self.identity is None:
            return f"Settled {at}, with spaceships flying off"
        if self.identity.kind == "empty":
            return f"Died out {at}" if self.generation else described(self.identity)
        if not self.generation:
            return described(self.identity)
        if self.identity.kind == "spaceship":
            return f"Became a spaceship {at}, period {self.identity.period}"
        return f"Settled {at}, period {self.identity.period}"


def described(identity: Identity) -> str:
    if identity.kind == "oscillator":
        return f"An oscillator, period {identity.period}"
    if identity.kind == "spaceship" and identity.shift:
        ways = zip(identity.shift, ("right", "down"), ("left", "up"), strict=True)
        moves = [f"{abs(cells)} {forth if cells > 0 else back}" for cells, forth, back in ways if cells]
        return f"A spaceship, period {identity.period}, moving {' and '.join(moves)}"
    return {"empty": "An empty board", "still life": "A still life"}.get(identity.kind, "Not repeating yet")


class SettleDetector:
    def __init__(self, engine: Engine, rule: Rule) -> None:
        self.generation = 0
        self.goal = 0
        """The generation that the game has reached. The detector leaps towards it."""
        self._engine, self._rule = engine.snapshot(), rule

    def searching(self, limit: int | None = None) -> Job[Ending | None]:
        """None if it has not ended by the `limit`, or has grown too large to watch."""
        before, before_at = None, 0
        while limit is None or self.generation < limit:
            start, start_at = self._engine.snapshot(), self.generation
            found = yield from self._watching()
            if found is False:
                return None
            if found is not True:
                ending, has_ended = found
                if before and ending.generation == start_at:
                    first = yield from self._bisecting(before, before_at, start_at, has_ended)
                    return ending._replace(generation=first)
                return ending
            before, before_at = start, start_at
            leap = max(0, min(self.goal - self.generation, self.generation))
            yield from advancing(self._engine, self._rule, leap)
            self.generation += leap
        return None

    def _watching(self) -> Job[tuple[Ending, Callable[[Engine, int], Job[bool]]] | bool]:
        """The ending, with a test of whether an earlier board had reached it. Without one, whether to go on."""
        engine, start = self._engine, self.generation
        seen: dict[int, tuple[int, int, int]] = {}
        populations: list[int] = []
        can_leap = not engine.size and isinstance(self._rule, TwoStateRule)
        for _ in range(WATCH + 1):
            if effort_of(engine) > MOST_EFFORT:
                return False
            fingerprint, x, y = _fingerprint(engine)
            if fingerprint in seen or not engine.population:
                first, first_x, first_y = seen.get(fingerprint, (self.generation, x, y))
                period, shift = self.generation - first, (x - first_x, y - first_y)
                identity = Identity.repeating(period, shift) if period else Identity("empty")
                if identity.kind == "oscillator" and engine.edges == "wrap":  # It may be a ship that has been round.
                    identity = yield from identifying(engine, self._rule, period)
                return Ending(first, identity), _among({fingerprint} | {one for one in seen if seen[one][0] >= first})
            seen[fingerprint] = self.generation, x, y
            populations.append(engine.population)
            if can_leap and len(populations) % STEADY == 0 and (cycle := population_period(populations)):
                far = engine.snapshot()
                yield from advancing(far, self._rule, FAR * cycle)
                if far.population == engine.population and far.bounds != engine.bounds and _spreads(far, engine):
                    return self._flying_apart(populations, cycle, start)
            yield from advancing(engine, self._rule, 1)
            self.generation += 1
        return True

    def _flying_apart(
        self, populations: list[int], cycle: int, start: int
    ) -> tuple[Ending, Callable[[Engine, int], Job[bool]]]:
        first = steady_from(populations, cycle)

        def keeps_the_cycle(engine: Engine, generation: int) -> Job[bool]:
            for later in range(generation, generation + STEADY):
                if engine.population != populations[first + (later - start - first) % cycle]:
                    return False
                yield from advancing(engine, self._rule, 1)
            return True

        return Ending(start + first, None), keeps_the_cycle

    def _bisecting(
        self, engine: Engine, low: int, high: int, has_ended: Callable[[Engine, int], Job[bool]]
    ) -> Job[int]:
        """`engine` is at `low`, which is before the end. `high` is not."""
        while high - low > 1:
            middle, trial = (low + high) // 2, engine.snapshot()
            yield from advancing(trial, self._rule, middle - low)
            if (yield from has_ended(trial.snapshot(), middle)):
                high = middle
            else:
                engine, low = trial, middle
        return high


def _fingerprint(engine: Engine) -> tuple[int, int, int]:
    """A hash of the cells and, on the plane, the place from which it counts them."""
    cells = engine.cells()
    x, y = cells[0].tolist() if len(cells) and not engine.size else (0, 0)
    return hash(((cells - (x, y)).tobytes(), engine.states().tobytes())), x, y


def _among(fingerprints: set[int]) -> Callable[[Engine, int], Job[bool]]:
    def is_among(engine: Engine, _generation: int) -> Job[bool]:
        yield
        return effort_of(engine) <= MOST_EFFORT and _fingerprint(engine)[0] in fingerprints

    return is_among


def population_period(populations: list[int]) -> int | None:
    """The period of the latest populations."""
    latest = populations[-STEADY:]
    return next((cycle for cycle in range(1, LONGEST_POPULATION_PERIOD + 1) if latest[cycle:] == latest[:-cycle]), None)


def steady_from(populations: list[int], cycle: int) -> int:
    """The index from which the populations have had that period."""
    first = len(populations) - cycle
    while first and populations[first - 1] == populations[first - 1 + cycle]:
        first -= 1
    return first


def _spreads(far: Engine, near: Engine) -> bool:
    return bool(far.bounds and near.bounds and max(far.bounds[2:]) > max(near.bounds[2:]) + FAR // 1000)
