"""Larger than Life: a cell counts the live cells within a range, and is born or survives if the count is in a span."""

import math
import re
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from lifeboard.errors import PatternError, quoted
from lifeboard.life.edges import PLAIN_EDGES, Edges, edges_in_words
from lifeboard.life.rules.generations import fading_note, fading_styles
from lifeboard.life.rules.rule import MAX_STATES, Rule, RuleParts, Span, StateStyle, Sums
from lifeboard.message import Message, say, say_in

MAX_RANGE = 500

_NUMBER = "([0-9]{1,9})"
_SPAN = rf"{_NUMBER}\.\.{_NUMBER}"
_SPELLING = re.compile(rf"R{_NUMBER},C{_NUMBER},M([01]),S{_SPAN},B{_SPAN},N([MNC])")
_EVANS_SPELLING = re.compile(",".join([_NUMBER] * 5))
"""Kellie Evans's: the range, the limits for birth, and those for survival. It counts a square, with its middle."""


@dataclass(frozen=True, repr=False)
class LargerThanLifeRule(Rule):
    radius: int
    states: int
    counts_middle: bool
    survives: Span
    born: Span
    shape: str
    """M for a square, N for a diamond, or C for a circle."""

    def __repr__(self) -> str:
        spans = "S{}..{},B{}..{}".format(*self.survives, *self.born)
        return f"R{self.radius},C{self.states if self.states > 2 else 0},M{self.counts_middle:d},{spans},N{self.shape}"

    @property
    def reach(self) -> int:
        return self.radius

    @property
    def half_widths(self) -> tuple[int, ...]:
        """How far each row of the neighbourhood reaches to either side. A circle's radius is half a cell more."""
        radius, rows = self.radius, range(-self.radius, self.radius + 1)
        if self.shape == "C":
            return tuple(math.isqrt(radius * (radius + 1) - y * y) for y in rows)
        return tuple(radius - abs(y) * (self.shape == "N") for y in rows)

    @property
    def area(self) -> int:
        return sum(2 * half + 1 for half in self.half_widths)

    def transitions(self) -> Sums:
        least, most = (count + (not self.counts_middle) for count in self.survives)
        return Sums(self.half_widths, self.born, (least, most))

    @property
    def oddity(self) -> Message:
        return say("The rule {rule} is a Larger than Life rule.", rule=str(self))

    @property
    def parts(self) -> RuleParts:
        born, survives = (
            low if low == high else say_in("range of numbers", "{low} to {high}", low=low, high=high)
            for low, high in (self.born, self.survives)
        )
        count = self.area - 1
        if self.counts_middle:
            notes = {
                "M": say("A cell counts itself and the {count} cells in a square around it.", count=count),
                "N": say("A cell counts itself and the {count} cells in a diamond around it.", count=count),
                "C": say("A cell counts itself and the {count} cells in a circle around it.", count=count),
            }
        else:
            notes = {
                "M": say("A cell counts the {count} cells in a square around it.", count=count),
                "N": say("A cell counts the {count} cells in a diamond around it.", count=count),
                "C": say("A cell counts the {count} cells in a circle around it.", count=count),
            }
        fading = [fading_note(self.states)] if self.states > 2 else []
        sentence = say("Born with {born} neighbours, survives with {survives}", born=born, survives=survives)
        return replace(RuleParts.only(sentence), notes=(notes[self.shape], *fading))

    @property
    def styles(self) -> tuple[StateStyle, ...]:
        return fading_styles(self.states) if self.states > 2 else super().styles

    @property
    def fills_empty_space(self) -> bool:
        return not self.born[0]

    def check_edges(self, edges: Edges) -> None:
        if edges not in PLAIN_EDGES:
            raise PatternError(
                say("A Larger than Life rule cannot run with these edges: {edges}.", edges=edges_in_words(edges))
            )
        if edges == "infinite" and self.fills_empty_space:
            raise PatternError(
                say("The rule {rule} has B0, birth from nothing, so it needs a board with edges.", rule=str(self))
            )


def parse(spelling: str, _parse_living: Any) -> Rule | None:
    written = spelling.upper()
    if evans := _EVANS_SPELLING.fullmatch(written):
        written = "R{0},C0,M1,S{3}..{4},B{1}..{2},NM".format(*evans.groups())
    if not re.match("R[0-9]+,", written):
        return None
    if not (match := _SPELLING.fullmatch(written)):
        raise PatternError(
            say(
                "The rule {rule} looks like Larger than Life. Write it like R5,C0,M1,S34..58,B34..45,NM.",
                rule=quoted(spelling),
            )
        )
    radius, states, middle, *limits = map(int, match.groups()[:-1])
    if not 1 <= radius <= MAX_RANGE:
        raise PatternError(
            say("A Larger than Life rule has a range from 1 to {most}, not {radius}.", most=MAX_RANGE, radius=radius)
        )
    if states > MAX_STATES:
        raise PatternError(say("A rule has up to {most} states, not {states}.", most=MAX_STATES, states=states))
    survives, born = (limits[0], limits[1]), (limits[2], limits[3])
    rule = LargerThanLifeRule(radius, max(states, 2), bool(middle), survives, born, match[8])
    for low, high in survives, born:
        if not low <= high <= rule.area:
            raise PatternError(
                say(
                    "The rule {rule} has {low}..{high}. A span goes from low to high, and no higher than the {area} "
                    "cells of the neighbourhood.",
                    rule=quoted(spelling),
                    low=low,
                    high=high,
                    area=rule.area,
                )
            )
    return rule
