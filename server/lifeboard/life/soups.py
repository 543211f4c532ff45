"""Random cells. A seed gives the same ones in every release, since people keep seeds with their data."""

import numpy as np

from lifeboard.errors import PatternError
from lifeboard.life.engine import Engine
from lifeboard.life.geometry import Rect
from lifeboard.life.limits import MAX_SIDE
from lifeboard.life.rules.rule import Rule
from lifeboard.message import say

ROWS_AT_ONCE = 256


def sprinkle(engine: Engine, rule: Rule, rect: Rect, density: float, random: np.random.Generator) -> None:
    if max(rect.width, rect.height) > MAX_SIDE:
        raise PatternError(
            say(
                "That is past the limit of {width} × {height} for filling at random.",
                width=str(MAX_SIDE),
                height=str(MAX_SIDE),
            )
        )
    for y in range(rect.y, rect.bottom, ROWS_AT_ONCE):
        shape = min(ROWS_AT_ONCE, rect.bottom - y), rect.width
        states = (random.random(shape, np.float32) < density).view(np.uint8)
        if rule.last_live_state > 1:
            states = states * random.integers(1, rule.last_live_state + 1, shape, np.uint8)
        engine.paste(states, rect.x, y)
