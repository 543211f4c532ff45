"""Finding this computer's fonts that can draw a text. Pillow itself would draw a box for a missing character."""

import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import groupby

from PIL import ImageFont, features
from PIL.ImageFont import FreeTypeFont

from lifeboard.errors import PatternError, quoted
from lifeboard.message import say

# Pillow looks for a file of each name in the system's font folders. The first that has a character is used.
FONT_FILES = (
    # Windows
    *("segoeui.ttf", "YuGothM.ttc", "msyh.ttc", "malgun.ttf", "Nirmala.ttf", "Nirmala.ttc", "LeelawUI.ttf"),
    *("ebrima.ttf", "seguisym.ttf", "seguiemj.ttf"),
    # macOS
    *("Helvetica.ttc", "Arial Unicode.ttf", "Apple Symbols.ttf"),
    # Linux
    *("NotoSans-Regular.ttf", "DejaVuSans.ttf", "LiberationSans-Regular.ttf", "NotoSansCJK-Regular.ttc"),
    *("DroidSansFallbackFull.ttf", "wqy-microhei.ttc", "NotoSansArabic-Regular.ttf", "NotoSansHebrew-Regular.ttf"),
    *("NotoSansDevanagari-Regular.ttf", "NotoSansBengali-Regular.ttf", "NotoSansTamil-Regular.ttf"),
    *("NotoSansThai-Regular.ttf", "FreeSans.ttf", "Symbola_hint.ttf", "unifont.otf"),
)
SAMPLE_SIZE = 24
IN_NO_FONT = "\U0010ffff"
# Variation selectors only choose among an emoji's forms, so they are left out.
_IGNORED = dict.fromkeys([0xFE0E, 0xFE0F])


def runs_of(text: str, size: int) -> list[tuple[FreeTypeFont, str]]:
    """The text in pieces, each with a font that has all its characters. It is one piece if one font will do."""
    text = text.translate(_IGNORED)
    if not features.check("raqm") and any(map(_needs_shaping, text)):
        raise PatternError(
            say(
                "The computer that runs Lifeboard needs the FriBiDi library to draw the label {label}. "
                "Use SVG, which keeps labels as text, or change the label.",
                label=quoted(text),
            )
        )
    for file in _installed():
        if all(_has(file, character) for character in text):
            return [(_font(file, size), text)]
    return [(_font(file, size), "".join(run)) for file, run in groupby(text, _file_for)]


def width_of(text: str, size: int) -> float:
    return sum(font.getlength(run) for font, run in runs_of(text, size))


def _file_for(character: str) -> str | None:
    for file in _installed():
        if _has(file, character):
            return file
    raise PatternError(
        say(
            "The computer that runs Lifeboard has no font for {text} in a label. "
            "Use SVG, which keeps labels as text, or change the label.",
            text=quoted(character),
        )
    )


def _needs_shaping(character: str) -> bool:
    """Pillow's basic layout cannot write from right to left, or put a vowel sign before its consonant."""
    return unicodedata.bidirectional(character) in ("R", "AL") or unicodedata.category(character) == "Mc"


@cache
def _installed() -> tuple[str | None, ...]:
    """The fonts' paths, and last None for Pillow's own font, which has little more than ASCII."""

    def paths() -> Iterator[str]:
        for name in FONT_FILES:
            with suppress(OSError):
                yield str(ImageFont.truetype(name).path)

    return (*paths(), None)


@lru_cache(64)
def _font(file: str | None, size: int) -> FreeTypeFont:
    font = ImageFont.truetype(file, size) if file else ImageFont.load_default(size)
    assert isinstance(font, FreeTypeFont)
    return font


@cache
def _sample_font(file: str | None) -> FreeTypeFont:
    return _font(file, SAMPLE_SIZE).font_variant(layout_engine=ImageFont.Layout.BASIC)


@lru_cache(10_000)
def _has(file: str | None, character: str) -> bool:
    """Whether the font has the character. A font draws the same box for every character that it lacks."""
    drawn, missing = (bytes(_sample_font(file).getmask(one)) for one in (character, IN_NO_FONT))
    return character == " " or drawn != missing
