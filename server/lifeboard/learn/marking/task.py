"""What a program has to do: one generation, under a B/S rule, with dead or wrapping edges."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from lifeboard.learn.mistakes import fates_of
from lifeboard.learn.programs import Program
from lifeboard.life.rules.two_state import LIFE_COUNTS, Counts

LIFE_RULE = str(LIFE_COUNTS)


class Task(Struct, frozen=True, forbid_unknown_fields=True):
    edges: Literal["dead", "wrap"] = "dead"
    rule: Annotated[str, Meta(pattern=r"^B1?2?3?4?5?6?7?8?/S0?1?2?3?4?5?6?7?8?\Z")] = LIFE_RULE

    @property
    def counts(self) -> Counts:
        return Counts(*(frozenset(map(int, part[1:])) for part in self.rule.split("/")))

    @property
    def right_program(self) -> Program:
        return Program(fates_of(self.counts), self.edges)

    @property
    def shortest_side(self) -> int:
        """On a narrower torus one cell is two of another's neighbours, and right programs differ on how to count it."""
        return 3 if self.edges == "wrap" else 1

    @property
    def in_words(self) -> str:
        rule = "Life's" if self.rule == LIFE_RULE else self.rule
        return f"the rule is {rule}, and the edges {'wrap' if self.edges == 'wrap' else 'are dead'}"
