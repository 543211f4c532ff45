"""Mixing colours, which are written as #rrggbb."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike


def along(stops: Sequence[str], places: ArrayLike) -> tuple[str, ...]:
    """The colours at these places, from 0 to 1, on a gradient through evenly spaced stops."""
    channels = np.array([list(bytes.fromhex(stop[1:])) for stop in stops]).T
    mixed = [np.interp(np.asarray(places, float), np.linspace(0, 1, len(stops)), channel) for channel in channels]
    return tuple(f"#{colour.tobytes().hex()}" for colour in np.column_stack(mixed).round().astype(np.uint8))
