"""A rule for cells of two states, and its shortest spelling."""

import base64
from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple, TypeVar

import numpy as np

from lifeboard.life.rules.blocks import BLOCKS, CENTRE, NEIGHBOURS, SHAPES_OF_COUNT, SIDES, shape_of

Feature = TypeVar("Feature", bound=Hashable)


class Counts(NamedTuple):
    """The counts of live neighbours at which a dead cell is born, and at which a live one survives."""

    born: frozenset[int]
    survives: frozenset[int]

    def __str__(self) -> str:
        born, survives = ("".join(map(str, sorted(counts))) for counts in self)
        return f"B{born}/S{survives}"

    @property
    def mask(self) -> int:
        """The rule as kernels take it: bit n for birth with n neighbours, bit 9 + n for survival."""
        return sum(1 << count for count in self.born) | sum(1 << 9 + count for count in self.survives)


@dataclass(frozen=True, repr=False)
class TwoStateRule:
    table: bytes
    """For each block, 1 if its centre will be alive. `blocks` explains their numbers."""
    states: ClassVar[int] = 2

    def __repr__(self) -> str:
        return self._text

    @cached_property
    def counts(self) -> Counts | None:
        """For a B/S rule, where only the count of all eight neighbours matters."""
        decided = self._decided_by(count_around)
        return Counts(*decided) if decided else None

    @cached_property
    def side_counts(self) -> Counts | None:
        """For a von Neumann rule, where only the count of the four neighbours at a cell's sides matters."""
        decided = None if self.counts else self._decided_by(count_at_sides)
        return Counts(*decided) if decided else None

    @cached_property
    def shapes(self) -> tuple[frozenset[str], frozenset[str]] | None:
        """For an isotropic rule, the shapes of neighbours with which a cell is born, and with which it survives."""
        return self._decided_by(shape_of)

    @cached_property
    def _text(self) -> str:
        if self.counts:
            return str(self.counts)
        if self.side_counts:
            return f"{self.side_counts}V"
        if self.shapes:
            return "B{}/S{}".format(*map(_spelt, self.shapes))
        return "MAP" + base64.b64encode(np.packbits(list(self.table)).tobytes()).decode().rstrip("=")

    def _decided_by(self, feature: Callable[[int], Feature]) -> tuple[frozenset[Feature], frozenset[Feature]] | None:
        """The values of the feature that bring birth and survival, if nothing else about the neighbours matters."""
        born, survives = (
            frozenset(feature(block) for block in BLOCKS if self.table[block] and block & CENTRE == centre)
            for centre in (0, CENTRE)
        )
        return (born, survives) if rule_by(feature, born, survives) == self else None


def rule_by(
    feature: Callable[[int], Feature], born: Collection[Feature], survives: Collection[Feature]
) -> TwoStateRule:
    return TwoStateRule(bytes(feature(block) in (survives if block & CENTRE else born) for block in BLOCKS))


def count_around(block: int) -> int:
    return (block & NEIGHBOURS).bit_count()


def count_at_sides(block: int) -> int:
    return (block & SIDES).bit_count()


def _spelt(shapes: frozenset[str]) -> str:
    """Each count with the letters that it has or, after a minus and if that is shorter, those that it lacks."""
    text = ""
    for count, names in enumerate(SHAPES_OF_COUNT):
        has, lacks = ("".join(name[1:] for name in names if (name in shapes) == is_in) for is_in in (True, False))
        if shapes.intersection(names):
            text += f"{count}{min(has, f'-{lacks}', key=len) if lacks else ''}"
    return text


LIFE_COUNTS = Counts(frozenset({3}), frozenset({2, 3}))
LIFE = rule_by(count_around, *LIFE_COUNTS)
