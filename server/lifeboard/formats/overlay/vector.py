"""Labels and arrows in an SVG. A label is real text, which the viewer draws in a font of its own."""

import unicodedata
from xml.sax.saxutils import escape

from lifeboard.formats.overlay.layout import (
    ARROW_INK,
    ARROW_WIDTH,
    LABEL_BORDER,
    LABEL_GROUND,
    LABEL_INK,
    RIM_WIDTH,
    Layout,
)


def estimated_width(text: str, size: int) -> float:
    """The viewer's font is not known, so this errs on the wide side."""

    def width(character: str) -> float:
        if unicodedata.category(character) in ("Mn", "Cf"):
            return 0
        if unicodedata.east_asian_width(character) in "WF" or character in "mwMW@%—":
            return 1.05
        return 0.34 if character in " iljtf.,:;!'|" else 0.76 if character.isupper() else 0.6

    return size * sum(map(width, text))


def elements(layout: Layout, pitch: float, paper: str) -> str:
    """For an SVG whose unit is a cell, and which is shown at `pitch` pixels a cell."""
    size, parts = layout.text_size, []
    for arrow in layout.arrows:
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in arrow)
        for colour, width in (paper, RIM_WIDTH), (ARROW_INK, ARROW_WIDTH):
            parts.append(f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="{width * size:g}"/>')
    for box, lines in layout.labels:
        parts.append(
            f'<rect x="{box.x}" y="{box.y}" width="{box.width}" height="{box.height}" rx="{size / 2:g}" '
            f'fill="{LABEL_GROUND}" stroke="{LABEL_BORDER}"/>'
        )
        parts += [f'<text x="{x:.1f}" y="{y:.1f}">{escape(line)}</text>' for (x, y), line in lines]
    opening = (
        f'<g transform="scale({1 / pitch:g})" fill="{LABEL_INK}" font-family="Arial, sans-serif" font-size="{size}" '
        'text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">'
    )
    return "\n".join([opening, *parts, "</g>\n"]) if parts else ""
