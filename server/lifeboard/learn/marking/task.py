"""What a program has to do: one generation, under a B/S rule, with dead or wrapping edges."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from lifeboard.learn.mistakes import fates_of
from lifeboard.learn.programs import Program
from lifeboard.life.rules.rule import Counts
from lifeboard.life.rules.two_state import LIFE_COUNTS


class Task(Struct, frozen=True, forbid_unknown_fields=True):
    edges: Literal["dead", "wrap"] = "dead"
    born: frozenset[Annotated[int, Meta(ge=1, le=8)]] = LIFE_COUNTS.born
    survives: frozenset[Annotated[int, Meta(ge=0, le=8)]] = LIFE_COUNTS.survives

    @property
    def counts(self) -> Counts:
        return Counts(self.born, self.survives)

    @property
    def right_program(self) -> Program:
        return Program(fates_of(self.counts), self.edges)

    @property
    def shortest_side(self) -> int:
        """On a narrower torus one cell is two of another's neighbours, and right programs differ on how to count it."""
        return 3 if self.edges == "wrap" else 1

    @property
    def in_words(self) -> str:
        rule = "Life's" if self.counts == LIFE_COUNTS else self.counts
        return f"the rule is {rule}, and the edges {'wrap' if self.edges == 'wrap' else 'are dead'}"
