"""Generations rules, such as Brian's Brain, in which a cell takes several generations to die."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from msgspec.structs import replace

from lifeboard.life.gradient import along
from lifeboard.life.rules.lines import count_of_states
from lifeboard.life.rules.rule import Rule, RuleParts, StateStyle, Turns
from lifeboard.life.rules.two_state import TwoStateRule, spelt
from lifeboard.message import Message, say_count, say_in

ALIVE_COLOUR, DYING_COLOURS = "#ff2d78", ("#8a5cff", "#2f8bff", "#00a0a8")
# Each spelling has a count of states. Its groups `living` and `end` together spell the rule for live cells.
_SPELLINGS = (
    r"(?P<living>(?i:map)(?:.{6}|.{22}|.{86})(?:==)?)/(?P<states>[0-9]+)(?P<end>)",
    r"(?i)(?P<living>[^/_]*[/_][^/_]*|b[^/_]*s[^/_]*)[/_][cg]?(?P<states>[0-9]+)(?P<end>[vh]?)",
    r"(?i)g(?P<states>[0-9]+)/?(?P<living>b.*)(?P<end>)",
    # Without slashes, a capital C starts a count of states. A small one is a shape, as in b2s3c4.
    r"(?P<living>[bB][0-9]*[sS][0-9]*)[CGg](?P<states>[0-9]+)(?P<end>[vVhH]?)",
)


@dataclass(frozen=True, repr=False)
class GenerationsRule(Rule):
    """State 1 is alive. A cell that does not survive goes through each higher state, and only then is dead."""

    living: TwoStateRule
    """Decides birth and survival, from the neighbours that are in state 1."""
    states: int

    def __repr__(self) -> str:
        if not self.living.letters:
            return f"{self.living.inner_text}/{self.states}"
        born, survives = map(spelt, self.living.letters)
        return f"{survives}/{born}/{self.states}{self.living.parts.suffix}"

    def transitions(self) -> Turns:
        return self.living.transitions()

    @property
    def is_hexagonal(self) -> bool:
        return self.living.is_hexagonal

    @cached_property
    def parts(self) -> RuleParts:
        living = self.living.parts
        return replace(
            living,
            notes=(fading_note(self.states), *living.notes),
            suffix=f"/{self.states}{living.suffix}",
            row_number=None,
        )

    @property
    def styles(self) -> tuple[StateStyle, ...]:
        return fading_styles(self.states)


def fading_note(states: int) -> Message:
    return say_count(
        "A cell that dies takes {count} more generation to fade. "
        "Until then it is no one's neighbour, and nothing is born there.",
        "A cell that dies takes {count} more generations to fade. "
        "Until then it is no one's neighbour, and nothing is born there.",
        states - 2,
    )


def fading_styles(states: int) -> tuple[StateStyle, ...]:
    colours = enumerate(along(DYING_COLOURS, np.linspace(0, 1, states - 2)), 1)
    dying = (
        StateStyle(say_in("state", "dying {stage}", stage=stage) if states > 3 else say_in("state", "dying"), colour)
        for stage, colour in colours
    )
    return StateStyle(), StateStyle(say_in("state", "alive"), ALIVE_COLOUR), *dying


def parse(spelling: str, parse_living: Callable[[str], TwoStateRule]) -> Rule | None:
    matches = (re.fullmatch(pattern, spelling) for pattern in _SPELLINGS)
    if not (match := next(filter(None, matches), None)):
        return None
    living, states = parse_living(match["living"] + match["end"]), count_of_states(match["states"])
    return GenerationsRule(living, states) if states > 2 else living
