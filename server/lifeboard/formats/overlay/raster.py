"""Labels and arrows on a PNG, or on the frames of a GIF."""

from PIL import Image, ImageDraw

from lifeboard.formats.overlay import fonts
from lifeboard.formats.overlay.layout import (
    ARROW_INK,
    ARROW_WIDTH,
    LABEL_BORDER,
    LABEL_GROUND,
    LABEL_INK,
    RIM_WIDTH,
    Layout,
    PlacedLabel,
    layout_of,
)
from lifeboard.formats.pattern import Annotation
from lifeboard.life.geometry import Rect

OVERLAY_COLOURS = 64
SMOOTHING = 2
"""Pillow does not smooth the edges of shapes, so they are drawn this many times too large and then reduced."""


def annotated(
    pictures: list[Image.Image], annotations: tuple[Annotation, ...], area: Rect, pitch: float, is_hexagonal: bool
) -> list[Image.Image]:
    """Draw the labels and arrows on pictures of `area`, which have `pitch` pixels to a cell.

    The pictures must share a palette that starts with the paper's colour and has room for more.
    """
    if not annotations:
        return pictures
    first, palette = pictures[0], pictures[0].getpalette() or []
    layout = layout_of(annotations, area, pitch, fonts.width_of, is_hexagonal)
    layout = layout._replace(frame=layout.frame | Rect(0, 0, *first.size))
    overlay, mask = _overlay(layout, tuple(palette[:3]))
    overlay = overlay.quantize(OVERLAY_COLOURS, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    used, palette = len(palette) // 3, palette + (overlay.getpalette() or [])
    overlay = overlay.point(lambda index: min(index + used, 255))

    def covered(picture: Image.Image) -> Image.Image:
        whole = Image.new("P", overlay.size)
        whole.paste(picture, (-layout.frame.x, -layout.frame.y))
        whole.paste(overlay, mask=mask)
        whole.putpalette(palette)
        return whole

    return [covered(picture) for picture in pictures]


def _overlay(layout: Layout, paper: tuple[int, ...]) -> tuple[Image.Image, Image.Image]:
    """The labels and arrows on paper, and a mask of what they cover."""
    frame, size = layout.frame, layout.text_size
    overlay = Image.new("RGB", (frame.width, frame.height), paper)
    overlay.paste(ARROW_INK, mask=_arrows(layout, ARROW_WIDTH * size, SMOOTHING))
    mask = _arrows(layout, RIM_WIDTH * size, 1)
    for label in layout.labels:
        corner, outer = (label.box.x - frame.x, label.box.y - frame.y), _rounded(label.box, size / 2, 0)
        overlay.paste(LABEL_BORDER, corner, outer)
        overlay.paste(LABEL_GROUND, corner, _rounded(label.box, size / 2, max(1, size // 14)))
        mask.paste(255, corner, outer.point(lambda cover: 255 * (cover > 64)))
        _write(ImageDraw.Draw(overlay), label, frame, size)
    return overlay, mask


def _arrows(layout: Layout, width: float, scale: int) -> Image.Image:
    frame = layout.frame
    draw = ImageDraw.Draw(mask := Image.new("L", (frame.width * scale, frame.height * scale)))
    for arrow in layout.arrows:
        points = [((x - frame.x) * scale, (y - frame.y) * scale) for x, y in arrow]
        draw.line(points, 255, round(width * scale))
        for point in points:
            draw.circle(point, (width * scale - 1) / 2, 255)
    return mask.reduce(scale)


def _rounded(box: Rect, radius: float, inset: int) -> Image.Image:
    mask, edge = Image.new("L", (box.width * SMOOTHING, box.height * SMOOTHING)), inset * SMOOTHING
    inner = edge, edge, mask.width - 1 - edge, mask.height - 1 - edge
    ImageDraw.Draw(mask).rounded_rectangle(inner, round(radius - inset) * SMOOTHING, 255)
    return mask.reduce(SMOOTHING)


def _write(draw: ImageDraw.ImageDraw, label: PlacedLabel, frame: Rect, size: int) -> None:
    for (middle, baseline), line in label.lines:
        x = middle - frame.x - fonts.width_of(line, size) / 2
        for font, run in fonts.runs_of(line, size):
            draw.text((x, baseline - frame.y), run, LABEL_INK, font, "ls")
            x += font.getlength(run)
