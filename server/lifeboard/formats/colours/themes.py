"""Reads `themes.toml`, and spreads each palette's few colours into every step that is drawn."""

from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
import numpy as np

from lifeboard.life.geometry import FULL
from lifeboard.life.gradient import along

AGES = 32
TRAIL_LENGTH = 16
DRAWN_BANDS = 48
FAINTEST_INK = 0.5
HEAVY_LINE_WEIGHT = 2.2

Scheme = Literal["light", "dark"]
Colours = tuple[str, ...]
"""Colours that are written as #rrggbb."""


class Palette(NamedTuple):
    """A theme in light or dark. The page reads each field from the CSS property of the same name."""

    paper: str
    cell: str
    grid: str
    heavy_grid: str
    shades: Colours
    """The colours of a pixel that covers many cells, from sparse to full."""
    trails: Colours
    """The colour of a dead cell, by the number of frames since it died."""
    ages: Colours
    """The colour of a live cell, by the number of frames since it was born."""
    drawn: Colours
    """The colour of a live cell whose age is not known, by the sum of its coordinates."""


class Stops(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    paper: str
    ink: str
    ages: Colours = ()
    trails: Colours = ()
    drawn: Colours = ()


class Theme(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    note: str
    light: Stops
    dark: Stops
    grid: float = 0.13
    """How far a grid line's colour is from the paper towards the ink."""

    def palette(self, scheme: Scheme) -> Palette:
        paper, ink, ages, trails, drawn = msgspec.structs.astuple(self.dark if scheme == "dark" else self.light)
        grid, heavy_grid, faintest = along((paper, ink), [self.grid, HEAVY_LINE_WEIGHT * self.grid, FAINTEST_INK])
        return Palette(
            paper,
            ink,
            grid,
            heavy_grid,
            shades=along(ages or (faintest, ink), np.linspace(0, 1, FULL)),
            trails=tuple(
                along((colour, paper), [(step / TRAIL_LENGTH) ** 1.3])[0]
                for step, colour in enumerate(along(trails or (paper,), np.linspace(0, 1, TRAIL_LENGTH)))
            ),
            # Most cells die young, so the first few ages get most of the colours.
            ages=along(ages or (ink,), np.log(np.arange(1, AGES + 1)) / np.log(AGES)),
            drawn=along(drawn + drawn[:1] or (ink,), np.arange(DRAWN_BANDS) / DRAWN_BANDS),
        )


@cache
def themes() -> dict[str, Theme]:
    """The themes, by id. The first is the page's default."""
    return msgspec.toml.decode(Path(__file__).with_name("themes.toml").read_bytes(), type=dict[str, Theme])
