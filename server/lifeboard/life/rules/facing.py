"""States that face a way, such as an ant's. They are known by an arrow in their English names."""

from functools import lru_cache
from typing import Literal

from lifeboard.life.rules.rule import Rule

Turn = Literal["none", "left", "right", "flip_x", "flip_y"]

_ARROWS: dict[Turn, str] = {"none": "↑→↓←", "left": "←↑→↓", "right": "→↓←↑", "flip_x": "↑←↓→", "flip_y": "↓→↑←"}


@lru_cache(maxsize=32)
def turned_states(rule: Rule) -> dict[Turn, list[int]]:
    """For each turn, what each state becomes: the state with the same name but for its turned arrow, or itself."""
    names = [str(style.name) for style in rule.styles]

    def turned(state: int, arrows: str) -> int:
        name = names[state].translate(str.maketrans(_ARROWS["none"], arrows))
        return names.index(name, 1) if state and name != names[state] and name in names[1:] else state

    return {turn: [turned(state, arrows) for state in range(rule.states)] for turn, arrows in _ARROWS.items()}
