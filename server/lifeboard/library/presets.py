"""The rules that the page offers, each with a sentence and a small pattern to picture it by."""

from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from lifeboard.formats.pattern import Pattern, take_rows
from lifeboard.formats.states.letters import rows_in
from lifeboard.life.rules.parsing import parse_rule


class Preset(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    text: str
    pen: int = 1
    """The state that the pencil starts with."""
    hint: str = ""
    """How to begin, for a rule under which a drawing for Life does nothing."""
    example: str = ""
    """The id of a scene to offer with the hint."""
    cells: str = ""
    side: int = 0
    after: int = 0


@cache
def presets() -> dict[str, Preset]:
    return msgspec.toml.decode(Path(__file__).with_name("rules.toml").read_bytes(), type=dict[str, Preset])


def sample_of(name: str) -> Pattern:
    preset, pattern = presets()[name], Pattern("rle", rule=parse_rule(name))
    soup = np.random.default_rng(1).random((preset.side, preset.side)) < 0.5
    teams = 1 + (np.arange(preset.side) >= preset.side / 2) * pattern.rule.has_teams
    take_rows(pattern, rows_in(preset.cells, pattern.rule.states) or (soup * teams).tolist())
    return pattern
