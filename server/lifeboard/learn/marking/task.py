"""What a program has to do: one generation, under a B/S rule, on a board with edges or on the infinite one."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from lifeboard.learn.mistakes import fates_of
from lifeboard.learn.programs import Program
from lifeboard.life.rules.rule import Counts
from lifeboard.life.rules.two_state import LIFE_COUNTS
from lifeboard.message import Message, say_in


class Task(Struct, frozen=True, forbid_unknown_fields=True):
    edges: Literal["dead", "wrap", "infinite"] = "dead"
    """On the infinite board, the function takes and returns a set of live cells."""
    born: frozenset[Annotated[int, Meta(ge=1, le=8)]] = LIFE_COUNTS.born
    survives: frozenset[Annotated[int, Meta(ge=0, le=8)]] = LIFE_COUNTS.survives
    in_place: bool = True
    """If not, the next generation may be returned, and memory is not measured. A set of cells always may be."""

    @property
    def takes_set(self) -> bool:
        return self.edges == "infinite"

    @property
    def needs_in_place(self) -> bool:
        return self.in_place and not self.takes_set

    @property
    def board_edges(self) -> Literal["dead", "wrap"]:
        """The infinite board is tested on patterns with a dead border, which cannot reach an edge in one generation."""
        return "wrap" if self.edges == "wrap" else "dead"

    @property
    def counts(self) -> Counts:
        return Counts(self.born, self.survives)

    @property
    def right_program(self) -> Program:
        return Program(fates_of(self.counts), self.board_edges)

    @property
    def shortest_side(self) -> int:
        """On a narrower torus one cell is two of another's neighbours, and right programs differ on how to count it."""
        return 3 if self.edges == "wrap" else 1

    @property
    def in_words(self) -> Message:
        """A clause, to follow a word such as "Here"."""
        rule = say_in("which rule", "Life's") if self.counts == LIFE_COUNTS else str(self.counts)
        return {
            "dead": say_in("how programs are run", "the rule is {rule}, and the edges are dead", rule=rule),
            "wrap": say_in("how programs are run", "the rule is {rule}, and the edges wrap", rule=rule),
            "infinite": say_in("how programs are run", "the rule is {rule}, and the board is infinite", rule=rule),
        }[self.edges]
