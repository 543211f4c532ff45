"""Rules for hexagons. As in Golly, the board is sheared: a cell's north-east and south-west are not its neighbours."""

from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from lifeboard.life.rules.blocks import BIT_AT, CENTRE, NEIGHBOURS
from lifeboard.life.rules.rule import RuleParts
from lifeboard.life.rules.two_state import TwoStateRule
from lifeboard.message import say


@dataclass(frozen=True, repr=False)
class HexagonalRule(TwoStateRule):
    is_hexagonal = True
    sides = NEIGHBOURS ^ BIT_AT[1, -1] ^ BIT_AT[-1, 1]
    mapped = sides | CENTRE
    counts = shapes = None

    @cached_property
    def parts(self) -> RuleParts:
        if not self.letters:
            sentence = say("Each way of filling a hexagon and the six around it has its own fate")
            return replace(RuleParts.only(sentence), neighbours=self.sides)
        return replace(super().parts, notes=(say("Cells are hexagons, so each has six neighbours."),), suffix="H")
