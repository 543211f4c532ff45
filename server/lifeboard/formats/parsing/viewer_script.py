"""LifeViewer's script, which stands between [[ and ]] in comments. Only its labels and arrows are understood.

    LABEL x y zoom [FIXED] "text"
    ARROW x1 y1 x2 y2 zoom [FIXED]

Words are parted by blanks, commas and braces. A string ends with the first word that ends in a quotation mark, and
has no way to escape one. In a string, \\n is a new line and ## is #. LifeViewer shows a label from a quarter of its
zoom to four times that; Lifeboard shows it at every zoom.
"""

import math
import re
from collections.abc import Iterator
from fractions import Fraction

from lifeboard.errors import PatternError
from lifeboard.formats.pattern import (
    MAX_ANNOTATIONS,
    MAX_LABEL_CHARACTERS,
    SEPARATOR,
    Annotation,
    Pattern,
    Point,
    annotation_of,
)
from lifeboard.life.geometry import Rect
from lifeboard.message import say

SCRIPT_DROPPED = say("This file has settings for LifeViewer, which Lifeboard does not use.")
VIEWER_PIXELS = 400
LEAST_ZOOM, GREATEST_ZOOM = 1 / 16, 32

_GAP = r"[\s,{}]"
_NUMBER = r"[-+]?(?:[0-9]{1,24}/[1-9][0-9]{0,23}|[0-9]{1,24}(?:\.[0-9]{0,24})?|\.[0-9]{1,24})(?![^\s,{}])"
_STRING = r'(?=").*?"(?![^\s,{}])'
_COMMAND = re.compile(
    rf"LABEL(?P<label>(?:{_GAP}++{_NUMBER}){{3}})(?:{_GAP}++FIXED)?{_GAP}++(?P<text>{_STRING})"
    rf"|ARROW(?P<arrow>(?:{_GAP}++{_NUMBER}){{5}})(?:{_GAP}++FIXED(?![^\s,{{}}]))?"
    rf'|COLOU?R{_GAP}++(?:LABEL|ARROW)|{_STRING}|".*|[^\s,{{}}]++'
)
_ESCAPES = {"\\n": "\n", "##": "#", "&amp;": "&", "&lt;": "<", "&gt;": ">"}
_NEEDS_SEPARATOR = re.compile(r'(?<=")|^(?=[,{}])|(?<=\\)(?=n)|(?<=&)(?=amp;|lt;|gt;)')


def take_annotations(pattern: Pattern, origin: Point) -> None:
    """Give the pattern the labels and arrows of its script, whose (0, 0) is the cell `origin`."""
    found: dict[Annotation, None] = {}
    has_more, refused = False, 0
    for command in _COMMAND.finditer("".join(pattern.script)):
        if not (numbers := command["label"] or command["arrow"]):
            has_more = True
            continue
        *places, _zoom = (math.floor(Fraction(word) + Fraction(1, 2)) for word in re.findall(_NUMBER, numbers))
        points = tuple((origin[0] + x, origin[1] + y) for x, y in zip(places[::2], places[1::2], strict=True))
        text = re.sub("|".join(map(re.escape, _ESCAPES)), lambda escape: _ESCAPES[escape[0]], command["text"] or "")
        try:
            found[annotation_of(points, text[1:-1])] = None
        except PatternError:
            refused += 1
    pattern.about.annotations, pattern.script = tuple(found)[:MAX_ANNOTATIONS], []
    if has_more:
        pattern.warnings.append(SCRIPT_DROPPED)
    if dropped := refused + len(found) - len(pattern.about.annotations):
        pattern.warnings.append(
            say(
                "Labels and arrows that are empty, off the plane, or past the limits of {most} on a board and "
                "{longest} characters were dropped: {dropped}.",
                most=MAX_ANNOTATIONS,
                longest=MAX_LABEL_CHARACTERS,
                dropped=dropped,
            )
        )


def script_lines(annotations: tuple[Annotation, ...], origin: Point, extent: Rect) -> Iterator[str]:
    """A script command for each label and arrow, at about the zoom at which LifeViewer first shows `extent`."""
    zoom = f"{min(max(VIEWER_PIXELS / max(extent.width, extent.height), LEAST_ZOOM), GREATEST_ZOOM):.3g}"
    for points, text in annotations:
        places = " ".join(f"{x - origin[0]} {y - origin[1]}" for x, y in points)
        escaped = _NEEDS_SEPARATOR.sub(SEPARATOR, text).replace("#", "##").replace("\n", "\\n")
        yield f'[[ LABEL {places} {zoom} "{escaped}" ]]' if text else f"[[ ARROW {places} {zoom} ]]"
