"""The exact generation at which a board dies out, or starts to repeat.

The detector watches a stretch of generations and remembers each by its hash, so the first that it has seen before gives
the answer. To catch up with a fast game it leaps between stretches. If it lands where the board already repeats, it
finds the start by bisection.

Spaceships that leave other things behind keep a board from ever repeating. Such a board has settled once its population
repeats, and still does so when everything that could meet has had time to.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from lifeboard.life.analysis.identify import Identity, identifying
from lifeboard.life.analysis.job import Job, advancing
from lifeboard.life.analysis.recording import Record, Recorder, recorder_for
from lifeboard.life.engine import Engine
from lifeboard.life.rules.rule import Rule
from lifeboard.message import Message, say

STRETCH = 1000
"""The generations that are watched between two leaps, and so the longest period that is found."""
LONGEST_POPULATION_PERIOD = 30
STEADY, CHECK_EVERY = 120, 40
"""The generations for which a population must repeat before it is believed, and how often that is checked."""
GENERATIONS_TO_MEET = 64
"""Two spaceships are assumed to meet, if they ever do, within this many generations for each cell between them."""


class Ending(NamedTuple):
    generation: int
    """Counted from the generation at which the search began."""
    identity: Identity | None
    """None when spaceships fly for ever among other things."""

    def described(self, wraps: bool, start: int = 0) -> Message:
        at = start + self.generation
        if self.identity is None and wraps:
            return say("Settled at generation {at}, with spaceships flying round", at=at)
        if self.identity is None:
            return say("Settled at generation {at}, with spaceships flying off", at=at)
        if not self.generation:
            return self.identity.described
        if not (period := self.identity.period):
            return say("Died out at generation {at}", at=at)
        if self.identity.kind == "spaceship":
            return say("Became a spaceship at generation {at}, period {period}", at=at, period=period)
        return say("Settled at generation {at}, period {period}", at=at, period=period)


class _FoundEnding(NamedTuple):
    ending: Ending
    had_ended: Callable[[Engine, int], Job[bool]]
    """Tells whether an earlier board, at that generation, had already reached this ending."""


class EndingDetector:
    def __init__(self, engine: Engine, rule: Rule, stretch: int = STRETCH) -> None:
        self.generation = 0
        """The generation that the search has reached."""
        self.goal = 0
        """The generation that the game has reached. The detector leaps towards it."""
        self._engine, self._rule, self._stretch = engine, rule, stretch

    def searching(self, limit: int | None = None, enough: int | None = None) -> Job[Ending | None]:
        """Find the ending, or None if there is none by generation `limit` or the board grows too large.

        It gives up after `enough` generations, unless the population is repeating then.
        """
        start, before = self._engine, None
        while record := recorder_for(start, self._rule):
            start_at = self.generation
            found, is_over = yield from self._watching(start, record, limit, enough)
            if found and before and found.ending.generation == start_at:
                return found.ending._replace(generation=(yield from self._bisecting(*before, start_at, found)))
            if found or is_over:
                return found.ending if found else None
            self.generation += max(0, min(self.goal - self.generation, self.generation))
            before, start = (start, start_at), (yield from self._later(start, start_at, self.generation - start_at))
        return None

    def _watching(
        self, start: Engine, record: Recorder, limit: int | None, enough: int | None
    ) -> Job[tuple[_FoundEnding | None, bool]]:
        """Watch one stretch. Returns what was found, and whether the search has reached its end."""
        start_at, seen, populations, look_ahead_at = self.generation, dict[int, tuple[int, Record]](), list[int](), 0
        for now, latest in enumerate(islice(record(start, start_at), self._stretch + 1)):
            self.generation = start_at + now
            if latest.fingerprint in seen or not (latest.population or self._rule.fills_empty_space):
                first, earlier = seen.get(latest.fingerprint, (now, latest))
                shift = latest.x - earlier.x, latest.y - earlier.y
                identity = yield from self._identifying(start, start_at, first, populations[first:], shift)
                return _FoundEnding(Ending(start_at + first, identity), partial(_repeats, record, now - first)), True
            seen[latest.fingerprint] = now, latest
            populations.append(latest.population)
            if latest.ends_slice:
                yield
            if now % CHECK_EVERY or now < STEADY:
                continue
            cycle = _population_period(populations) if self._rule.is_two_state else None
            is_over = self.generation >= ((limit if cycle else enough or limit) or self.generation + 1)
            if cycle and not start.size and now >= look_ahead_at:
                if (yield from self._flies_apart((yield from self._later(start, start_at, now)), cycle)):
                    return _steady(record, populations, cycle, start_at), True
                look_ahead_at = now + STEADY
            if is_over:
                steady = _steady(record, populations, cycle, start_at) if cycle and start.edges == "wrap" else None
                return steady if steady and steady.ending.generation < self.generation // 2 else None, True
        self.generation += 1
        return None, False

    def _identifying(
        self, start: Engine, start_at: int, first: int, populations: list[int], shift: tuple[int, int]
    ) -> Job[Identity | None]:
        """Identify a board that repeats, moved by `shift`.

        `populations` has one entry for each generation of its period.
        """
        if not (period := len(populations)):
            return Identity("empty")
        if not start.size or start.edges != "wrap":
            return Identity.repeating(period, shift)
        x, y = ((cells + side // 2) % side - side // 2 for cells, side in zip(shift, start.size, strict=True))
        identity = Identity.repeating(period, (x, y))
        # On a torus, this may be spaceships that have flown all the way round.
        if identity.kind == "oscillator" and period > 2:
            later = yield from self._later(start, start_at, first)
            rule = self._rule.after(start_at + first)
            if (sooner := (yield from identifying(later, rule, min(period, LONGEST_POPULATION_PERIOD)))).period:
                return sooner
            cycle = _population_period(populations * (STEADY // period + 1))
            if cycle and period > max(4 * cycle, min(start.size)) and self._rule.is_two_state:
                return None
        return identity

    def _flies_apart(self, near: Engine, cycle: int) -> Job[bool]:
        """Whether spaceships are leaving: much later, the population is the same but the cells are spread far wider."""
        far = yield from self._later(near, self.generation, cycle << (GENERATIONS_TO_MEET * _span(near)).bit_length())
        return far.population == near.population and _span(far) > 2 * _span(near)

    def _bisecting(self, engine: Engine, low: int, high: int, found: _FoundEnding) -> Job[int]:
        """Find the generation of the ending, which is after `low` and no later than `high`. `engine` is at `low`."""
        while high - low > 1:
            middle = (low + high) // 2
            trial = yield from self._later(engine, low, middle - low)
            if (yield from found.had_ended(trial, middle)):
                high = middle
            else:
                engine, low = trial, middle
        return high

    def _later(self, engine: Engine, at: int, generations: int) -> Job[Engine]:
        """A copy of an engine that is at generation `at`, that many generations later."""
        engine = engine.snapshot()
        yield from advancing(engine, self._rule.after(at), generations)
        return engine


def _taking(records: Iterator[Record], count: int) -> Job[list[Record]]:
    taken = []
    for record in islice(records, count):
        taken.append(record)
        if record.ends_slice:
            yield
    return taken


def _repeats(record: Recorder, period: int, engine: Engine, generation: int) -> Job[bool]:
    """Whether the board repeats with this period or, if that is 0, is empty."""
    records = yield from _taking(record(engine, generation), period + 1)
    return (
        len(records) > period and records[0].fingerprint == records[-1].fingerprint if period else not engine.population
    )


def _steady(record: Recorder, populations: list[int], cycle: int, start_at: int) -> _FoundEnding:
    """The ending of a board whose population repeats with the period `cycle`. `populations[0]` is at `start_at`."""
    first = len(populations) - cycle
    while first and populations[first - 1] == populations[first - 1 + cycle]:
        first -= 1

    def keeps_the_cycle(engine: Engine, generation: int) -> Job[bool]:
        expected = [populations[first + (generation + at - start_at - first) % cycle] for at in range(STEADY)]
        return [one.population for one in (yield from _taking(record(engine, generation), STEADY))] == expected

    return _FoundEnding(Ending(start_at + first, None), keeps_the_cycle)


def _population_period(populations: list[int]) -> int | None:
    latest = populations[-STEADY:]
    return next((cycle for cycle in range(1, LONGEST_POPULATION_PERIOD + 1) if latest[cycle:] == latest[:-cycle]), None)


def _span(engine: Engine) -> int:
    return max(bounds[2:]) if (bounds := engine.bounds) else 0
