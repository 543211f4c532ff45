"""Long work as a generator that yields every millisecond or so, so that a server can spread it out, or drop it."""

from collections.abc import Generator
from typing import TypeVar

from lifeboard.life.engine import Engine
from lifeboard.life.rules.rule import Rule

Result = TypeVar("Result")
Job = Generator[None, None, Result]


def finished(work: Job[Result]) -> Result:
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: Result = end.value
            return result


def advancing(engine: Engine, rule: Rule, generations: int) -> Job[None]:
    while generations:
        passed = engine.advance(rule, generations)
        rule, generations = rule.after(passed), generations - passed
        yield
