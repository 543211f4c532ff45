"""A rule for cells of two states, and its shortest spelling."""

import base64
from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, TypeVar

import numpy as np

from lifeboard.errors import PatternError
from lifeboard.life.rules.blocks import BLOCKS, CENTRE, NEIGHBOURS, SHAPES_OF_COUNT, SIDES, shape_of
from lifeboard.life.rules.rule import Counts, Need, Rule, RuleParts, Turns, why_not_two_state
from lifeboard.message import Message, either, say, say_count

Feature = TypeVar("Feature", bound=Hashable)
Letters = tuple[str | None, ...]
"""Birth or survival, as `RuleParts.born` describes it."""


@dataclass(frozen=True, repr=False)
class TwoStateRule(Rule):
    table: bytes
    """For each block, 1 if its centre will be alive. `blocks` explains their numbers."""
    states = 2
    is_two_state = True
    sides: ClassVar[int] = SIDES
    """The neighbours with which a cell shares a side, as a block."""
    mapped: ClassVar[int] = NEIGHBOURS | CENTRE
    """The cells that tell its blocks apart when it is written as a MAP."""

    def __repr__(self) -> str:
        return self._text

    @cached_property
    def counts(self) -> Counts | None:
        decided = self._decided_by(count_around)
        return Counts(*decided) if decided else None

    @cached_property
    def side_counts(self) -> Counts | None:
        """For a rule in which only the count of the neighbours at a cell's sides matters, as in von Neumann's."""
        decided = None if self.counts else self._decided_by(self.count_at_sides)
        return Counts(*decided) if decided else None

    @cached_property
    def shapes(self) -> tuple[frozenset[str], frozenset[str]] | None:
        """For an isotropic rule, the shapes of neighbours with which a cell is born, and with which it survives."""
        return self._decided_by(shape_of)

    @cached_property
    def letters(self) -> tuple[Letters, Letters] | None:
        """The rule count by count, for birth and for survival. None if it can be written only as a MAP."""
        if self.side_counts:
            counts = range(self.sides.bit_count() + 1)
            born, survives = (tuple("" if count in half else None for count in counts) for half in self.side_counts)
            return born, survives
        return self.shapes and (_letters_of(self.shapes[0]), _letters_of(self.shapes[1]))

    @cached_property
    def row_number(self) -> int | None:
        """For one of Wolfram's rules for a row, its number."""
        number = sum(self.table[above << 6] << above for above in range(8))
        return number if row_rule(number) == self else None

    @classmethod
    def count_at_sides(cls, block: int) -> int:
        return (block & cls.sides).bit_count()

    def transitions(self) -> Turns:
        return (self.table,)

    @cached_property
    def parts(self) -> RuleParts:
        if not self.letters and self.row_number:
            sentence = say("Each row makes the one below it. Three cells decide the cell under their middle")
            return RuleParts(sentence, (), (), (), "", NEIGHBOURS, row_number=self.row_number)
        if not self.letters:
            return RuleParts.only(say("Each way of filling 3 × 3 cells has its own fate"))
        (born, survives), sentence = self.letters, _sentence(*self.letters)
        if self.side_counts:
            notes = (say("Only the four neighbours at a cell's sides count."),)
            return RuleParts(sentence, notes, born, survives, "V", self.sides)
        note = say("* Only in some shapes, which the rule's letters name.")
        return RuleParts(sentence, () if self.counts else (note,), born, survives, "", NEIGHBOURS)

    @cached_property
    def _text(self) -> str:
        return f"W{self.row_number}" if self.row_number else self.inner_text

    @cached_property
    def inner_text(self) -> str:
        """Its spelling within a rule of more states, where a number such as W30 is not understood."""
        if self.letters:
            return "B{}/S{}".format(*map(spelt, self.letters)) + self.parts.suffix
        fates = [fate for block, fate in enumerate(self.table) if not block & ~self.mapped]
        return "MAP" + base64.b64encode(np.packbits(fates).tobytes()).decode().rstrip("=")

    def _decided_by(self, feature: Callable[[int], Feature]) -> tuple[frozenset[Feature], frozenset[Feature]] | None:
        """The values of the feature that bring birth and survival, if nothing else about the neighbours matters."""
        born, survives = (
            frozenset(feature(block) for block in BLOCKS if self.table[block] and block & CENTRE == centre)
            for centre in (0, CENTRE)
        )
        return (born, survives) if rule_by(feature, born, survives).table == self.table else None


def two_state(rule: Rule, need: Need = "any") -> TwoStateRule:
    """The rule, for a feature that knows only live and dead cells. Any other rule is refused in the feature's name."""
    if isinstance(rule, TwoStateRule):
        return rule
    raise PatternError(why_not_two_state(rule, need))


def rule_by(
    feature: Callable[[int], Feature], born: Collection[Feature], survives: Collection[Feature]
) -> TwoStateRule:
    return TwoStateRule(bytes(feature(block) in (survives if block & CENTRE else born) for block in BLOCKS))


def row_rule(number: int) -> TwoStateRule:
    return TwoStateRule(bytes(bool(block & CENTRE or number >> (block >> 6) & 1) for block in BLOCKS))


def count_around(block: int) -> int:
    return (block & NEIGHBOURS).bit_count()


def spelt(half: Letters) -> str:
    return "".join(f"{count}{letters}" for count, letters in enumerate(half) if letters is not None)


def _letters_of(shapes: frozenset[str]) -> Letters:
    """For each count, the letters that it has or, after a minus and if that is shorter, those that it lacks."""

    def letters(names: list[str]) -> str:
        has, lacks = ("".join(name[1:] for name in names if (name in shapes) == is_in) for is_in in (True, False))
        return min(has, f"-{lacks}", key=len) if lacks else ""

    return tuple(letters(names) if shapes.intersection(names) else None for names in SHAPES_OF_COUNT)


def _sentence(*halves: Letters) -> Message:
    born, survives = (
        [f"{count}*" if letters else str(count) for count, letters in enumerate(half) if letters is not None]
        for half in halves
    )
    if not (first := born or survives):
        return say("Never born, never survives")
    # The noun follows a list such as "2 or 3", whose last number decides its form.
    count, counts = int(first[-1][0]), either(first)
    count = 2 if count == 1 and len(first) > 1 else count
    if not born:
        return say_count(
            "Never born, survives with {counts} neighbour",
            "Never born, survives with {counts} neighbours",
            count,
            counts=counts,
        )
    if not survives:
        return say_count(
            "Born with {counts} neighbour, never survives",
            "Born with {counts} neighbours, never survives",
            count,
            counts=counts,
        )
    return say_count(
        "Born with {counts} neighbour, survives with {survives}",
        "Born with {counts} neighbours, survives with {survives}",
        count,
        counts=counts,
        survives=either(survives),
    )


LIFE_COUNTS = Counts(frozenset({3}), frozenset({2, 3}))
LIFE = rule_by(count_around, *LIFE_COUNTS)
