"""From an engine's cells to an image with a palette: first each pixel's place in the palette, and then the image."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image

from lifeboard.formats import hexagons
from lifeboard.formats.colours.ageing import HEAVY_LINE_INDEX, LINE_INDEX, aged, colours_of
from lifeboard.formats.colours.states import colours_on
from lifeboard.formats.colours.themes import Colours, Palette
from lifeboard.life.engine import Engine
from lifeboard.life.geometry import FULL, Pixels, View
from lifeboard.life.gradient import along
from lifeboard.life.rules.rule import Rule

LEAST_PIXELS_FOR_LINES = 6
CELLS_BETWEEN_HEAVY_LINES = 10
MOST_STATE_COLOURS = 190
"""An image has 256 colours, and lines and labels need the rest. More states than this share colours in pairs."""

PAPER, INK, LINE = "#ffffff", "#222136", "#dadae4"
# Even the faintest shade is a third of the way to ink, so that a lone glider shows.
_ON_WHITE = PAPER, *along((PAPER, INK), np.linspace(0.35, 1, FULL)), LINE
_OPACITIES = np.linspace(150, 255, FULL).astype(int).tolist()


class Colouring(NamedTuple):
    rule: Rule
    palette: Palette | None = None
    has_lines: bool = True

    @property
    def opacities(self) -> bytes:
        """The opacity of each colour, for an image with no theme that the page shows on its own background."""
        cells = _OPACITIES if self.rule.states == 2 else [255] * (self._state_colours - 1)
        return bytes([0, *cells, 0])

    def places(self, engines: Iterable[Engine], view: View, bands_per_cell: int = 1) -> Iterator[Pixels]:
        places = None
        for engine in engines:
            if self.rule.states > 2:
                places = self._places_of_states[engine.states_in(view)]
            else:
                places = (
                    aged(engine.render(view), view, places, bands_per_cell) if self.palette else engine.render(view)
                )
            yield places

    def pitch(self, view: View, side: int) -> float:
        """The pixels across one of the view's columns, in a picture whose longer side has about `side`."""
        if self.rule.is_hexagonal:
            return side / max(hexagons.extent(view.columns, view.rows))
        return max(1, side // max(view.columns, view.rows))

    def image(self, places: Pixels, view: View, side: int) -> Image.Image:
        colours, line, heavy_line = self._colours()
        pitch = self.pitch(view, side)
        has_lines = self.has_lines and pitch >= LEAST_PIXELS_FOR_LINES
        if self.rule.is_hexagonal:
            cells = hexagons.cells_by_pixel(view.columns, view.rows, pitch, has_lines)
            pixels = np.append(places, np.array([heavy_line if self.palette else line, 0], np.uint8))[cells]
        else:
            pixels = places.repeat(cell := int(pitch), axis=0).repeat(cell, axis=1)
            if has_lines:
                pixels = np.pad(pixels, (0, 1))
                pixels[::cell] = pixels[:, ::cell] = line
            if has_lines and self.palette:
                every = CELLS_BETWEEN_HEAVY_LINES
                pixels[-view.y % every * cell :: every * cell] = heavy_line
                pixels[:, -view.x % every * cell :: every * cell] = heavy_line
        picture = Image.fromarray(pixels)
        picture.putpalette(bytes.fromhex("".join(colours).replace("#", "")))
        return picture

    @property
    def _state_colours(self) -> int:
        return min(self.rule.states, MOST_STATE_COLOURS)

    @property
    def _places_of_states(self) -> Pixels:
        return np.append(0, np.linspace(1, self._state_colours - 1, self.rule.states - 1).round()).astype(np.uint8)

    def _colours(self) -> tuple[Colours, int, int]:
        """All the colours, and the places of the light and the heavy grid line."""
        if self.rule.states == 2:
            return colours_of(self.palette) if self.palette else _ON_WHITE, LINE_INDEX, HEAVY_LINE_INDEX
        paper, *lines = (
            (self.palette.paper, self.palette.grid, self.palette.heavy_grid) if self.palette else (PAPER, LINE)
        )
        by_place = dict(zip(self._places_of_states.tolist(), colours_on(paper, self.rule), strict=True))
        return (*by_place.values(), *lines), len(by_place), len(by_place) + 1
