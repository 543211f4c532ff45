"""Where a picture's labels and arrows go, in pixels from its top left corner. They look as they do on the page."""

import math
import re
from collections.abc import Callable
from typing import NamedTuple

from lifeboard.formats import hexagons
from lifeboard.formats.pattern import Annotation
from lifeboard.life.geometry import Rect

LABEL_GROUND, LABEL_BORDER, LABEL_INK, ARROW_INK = "#fff3c4", "#b98a1c", "#2b2410", "#e8590c"
SMALLEST_TEXT_PIXELS = 13
TEXT_SIZES_A_SIDE = 90
NEAR_CELLS = 200
BARB_ANGLE = 0.5
# These are in units of the text's size.
LINE_HEIGHT, BASELINE, ARROW_WIDTH, RIM_WIDTH = 1.3, 0.35, 0.2, 0.42

_LINE = re.compile(r"\S.{0,31}(?=\s|$)|\S{32}")

Pixel = tuple[float, float]


class PlacedLabel(NamedTuple):
    box: Rect
    lines: list[tuple[Pixel, str]]
    """Each line's text, with the middle of its baseline."""


class Layout(NamedTuple):
    frame: Rect
    """The picture, with any margins that are needed to hold the rest."""
    text_size: int
    labels: list[PlacedLabel]
    arrows: list[list[Pixel]]
    """Each arrow is one polyline: its tail, its head, a barb, its head again and its other barb."""


def with_annotations(area: Rect, annotations: tuple[Annotation, ...]) -> Rect:
    """A part of the plane, widened to take in the labels and arrows that are near it."""
    near = area.grown(max(NEAR_CELLS, area.width, area.height))
    for x, y in (point for one in annotations for point in one.points):
        if near.holds(Rect(x, y, 1, 1)):
            area |= Rect(x - 1, y - 1, 3, 3)
    return area


def layout_of(
    annotations: tuple[Annotation, ...],
    area: Rect,
    pitch: float,
    width_of: Callable[[str, int], float],
    is_hexagonal: bool = False,
) -> Layout:
    """`area` is shown at `pitch` pixels a cell. `width_of` measures a line of text at a size."""
    width, height = hexagons.extent(*area[2:]) if is_hexagonal else area[2:]
    frame = Rect(0, 0, math.ceil(width * pitch), math.ceil(height * pitch))

    def middle(x: int, y: int) -> Pixel:
        across, down = hexagons.middle(x, y, area.height) if is_hexagonal else (x + 0.5, y + 0.5)
        return across * pitch, down * pitch

    side = max(frame.width, frame.height)
    size = round(max(SMALLEST_TEXT_PIXELS, 0.6 * pitch, side / TEXT_SIZES_A_SIDE))
    reach, labels, arrows = frame.grown(max(side // 4, 10 * size)), [], []
    for points, text in annotations:
        pixels = [middle(x - area.x, y - area.y) for x, y in points]
        spots = [Rect(round(x), round(y), 1, 1) for x, y in pixels]
        if not all(map(reach.holds, spots)):
            continue
        if text:
            labels.append(_label(pixels[0], _LINE.findall(text), size, width_of))
        else:
            arrows.append(_arrow(pixels[0], pixels[1], size))
        for box in [labels[-1].box] if text else spots:
            frame |= box.grown(size // 2)
    return Layout(frame, size, labels, arrows)


def _label(middle: Pixel, lines: list[str], size: int, width_of: Callable[[str, int], float]) -> PlacedLabel:
    x, y = middle
    width = round(max(size, *(width_of(line, size) for line in lines)) + 1.1 * size)
    height = round((len(lines) * LINE_HEIGHT + 0.5) * size)
    first = y + (BASELINE - (len(lines) - 1) * LINE_HEIGHT / 2) * size
    placed = [((x, first + row * LINE_HEIGHT * size), line) for row, line in enumerate(lines)]
    return PlacedLabel(Rect(round(x - width / 2), round(y - height / 2), width, height), placed)


def _arrow(tail: Pixel, head: Pixel, size: int) -> list[Pixel]:
    angle, barb = math.atan2(tail[1] - head[1], tail[0] - head[0]), min(size, 0.6 * math.dist(tail, head))
    left, right = (
        (head[0] + barb * math.cos(angle + turn), head[1] + barb * math.sin(angle + turn))
        for turn in (-BARB_ANGLE, BARB_ANGLE)
    )
    return [tail, head, left, head, right]
