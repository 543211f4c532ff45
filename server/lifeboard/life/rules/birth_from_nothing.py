"""Rules with B0, under which empty space comes alive. They are shown as Golly shows them, so that nothing flashes.

Space that has come alive is drawn as empty, and the dead cells in it are drawn as alive. If it stays alive, that is so
at every generation. If it dies again, that is so at every odd one, and two tables take turns.
"""

from dataclasses import dataclass, replace
from functools import cached_property

from msgspec import structs

from lifeboard.life.rules.rule import Rule, RuleParts, Turns
from lifeboard.life.rules.two_state import TwoStateRule
from lifeboard.message import Message, say


@dataclass(frozen=True, repr=False)
class BirthFromNothingRule(Rule):
    written: TwoStateRule
    is_odd: bool = False
    """Whether the cells that it is given are those of an odd generation."""
    states = 2

    def __repr__(self) -> str:
        return repr(self.written)

    @property
    def oddity(self) -> Message:
        return say("The rule {rule} has B0, birth from nothing.", rule=str(self))

    @property
    def turns(self) -> int:
        return 1 if self.written.table[-1] else 2

    @property
    def is_hexagonal(self) -> bool:
        return self.written.is_hexagonal

    def after(self, generations: int) -> Rule:
        return self._other if generations % self.turns else self

    def transitions(self) -> Turns:
        table = self.written.table
        opposite = bytes(1 - fate for fate in table)
        # A table that is read backwards is given blocks whose live and dead cells are swapped.
        if self.turns == 1:
            return (opposite[::-1],)
        return (table[::-1], opposite) if self.is_odd else (opposite, table[::-1])

    @property
    def parts(self) -> RuleParts:
        note = (
            say("Empty space would come alive and stay so. Live and dead cells are shown swapped instead.")
            if self.turns == 1
            else say("Empty space would flash. Live and dead cells are shown swapped at every odd generation instead.")
        )
        return structs.replace(self.written.parts, notes=(note, *self.written.parts.notes))

    @cached_property
    def _other(self) -> Rule:
        return replace(self, is_odd=not self.is_odd)
