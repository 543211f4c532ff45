"""What a page asks of an experiment, and what it is told."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from lifeboard.message import Words
from lifeboard.rooms.protocol.fields import ShortText

MAX_SOUP_SIDE, MAX_TRIALS, MOST_GENERATIONS = 256, 200, 20_000

Seed = Annotated[int, Meta(ge=0, lt=2**53)]


class Condition(Struct, forbid_unknown_fields=True):
    """What the soups of one column of the chart have in common."""

    size: int
    density: float
    rule: ShortText
    edges: Literal["wrap", "dead"]


class Experiment(Struct, forbid_unknown_fields=True):
    conditions: Annotated[list[Condition], Meta(min_length=1, max_length=20)]
    trials: Annotated[int, Meta(ge=1, le=MAX_TRIALS)]
    """For each condition."""
    seed: Seed
    done: Annotated[int, Meta(ge=0)] = 0
    """How many results the page has. They come in rounds, with one trial of each condition in a round."""


class FoundThing(Struct):
    name: Words
    """An apgcode if it has no name here, and empty if it could not be told."""
    count: int
    cells: list[tuple[int, int]]
    """Those of the first that was found."""


class Trial(Struct):
    condition: int
    seed: int
    settled_at: int | None = None
    """This and the next two are None if it did not settle within the limit."""
    population: int | None = None
    period: int | None = None
    things: list[FoundThing] = []


class Trials(Struct):
    trials: list[Trial]
    limit: int


class Soup(Struct, forbid_unknown_fields=True):
    condition: Condition
    seed: Seed
    label: tuple[Seed, Seed, ShortText] | None = None
    """A cell to point at, and what will be there."""
