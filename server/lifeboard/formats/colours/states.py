"""The names and colours of a rule's states, for the page and pictures alike.

A rule's own colours were chosen for its own background. Here they lie on the theme's paper, so any that would be lost
on light or on dark paper is moved towards that paper's opposite.
"""

import colorsys
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lifeboard.formats.colours.themes import Colours
from lifeboard.life.gradient import along
from lifeboard.life.rules.rule import Rule
from lifeboard.message import Words, say_in

LEAST_CONTRAST = 2.5
LIGHT_PAPER, DARK_PAPER = "#f6f6f4", "#1a1622"
"""The darkest of the themes' light papers, and the lightest of their dark ones."""
GOLDEN_TURN = 0.381966


class State(NamedTuple):
    name: Words
    on_light: str
    on_dark: str


@lru_cache(maxsize=32)
def states_of(rule: Rule) -> tuple[State, ...]:
    """The name and colours of each state from 1 on. A rule of two states has none, as the theme colours its cells."""
    if rule.states == 2:
        return ()
    styles = enumerate(rule.styles[1:], 1)
    named = (
        (name or say_in("state", "state {number}", number=at), colour or _spread_hue(at))
        for at, (name, colour) in styles
    )
    return tuple(State(name, _seen_on(LIGHT_PAPER, colour), _seen_on(DARK_PAPER, colour)) for name, colour in named)


def colours_on(paper: str, rule: Rule) -> Colours:
    """Each state's colour, with the paper for state 0."""
    is_light = _contrast(paper, "#000000") > _contrast(paper, "#ffffff")
    return paper, *(state.on_light if is_light else state.on_dark for state in states_of(rule))


def _spread_hue(state: int) -> str:
    channels = colorsys.hls_to_rgb(
        (0.95 + GOLDEN_TURN * (state - 1)) % 1, (0.5, 0.38, 0.62)[(state - 1) // 8 % 3], 0.85
    )
    return "#" + bytes(round(255 * channel) for channel in channels).hex()


def _seen_on(paper: str, colour: str) -> str:
    steps = along((colour, "#000000" if paper == LIGHT_PAPER else "#ffffff"), np.linspace(0, 1, 21))
    return next(step for step in steps if _contrast(step, paper) >= LEAST_CONTRAST)


def _contrast(one: str, other: str) -> float:
    """The contrast ratio, as WCAG defines it."""
    channels = np.array([list(bytes.fromhex(colour[1:])) for colour in (one, other)]) / 255
    linear = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    darker, lighter = sorted(linear @ (0.2126, 0.7152, 0.0722) + 0.05)
    return float(lighter / darker)
