"""With no boundary cells, a pattern under a History or Super rule runs the same under the plain rule, and faster."""

from dataclasses import replace

import numpy as np

from lifeboard.formats.pattern import Pattern
from lifeboard.life.rules.history import BOUNDARY
from lifeboard.life.state_quadtree import StateQuadtree
from lifeboard.message import say


def as_plain_rule(pattern: Pattern) -> Pattern:
    """The pattern's live cells under the plain rule, if they run the same there.

    Any other pattern is returned as it is.
    """
    rule, cells = pattern.rule, pattern.cells
    states = cells.leaves if isinstance(cells, StateQuadtree) else pattern.states
    if not rule.without_marks or (states is not None and (states == BOUNDARY).any()):
        return pattern
    plain = replace(pattern, rule=rule.without_marks, states=None)
    if states is not None and (states > 1).any():
        if isinstance(cells, StateQuadtree):
            plain.cells = cells._replace(leaves=states & np.uint8(1))
        else:
            plain.cells = np.asarray(cells)[states % 2 == 1]
        note = say(
            "{rule}'s marks and trails were left out. The live cells are all here, and run the same.", rule=str(rule)
        )
        plain.warnings = [*pattern.warnings, note]
    return plain
