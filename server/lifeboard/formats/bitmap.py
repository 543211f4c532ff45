"""Pictures, with a cell for each pixel. The commoner of light and dark is dead, and so is whatever is transparent."""

import io
import re
import warnings

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from lifeboard.errors import PatternError
from lifeboard.formats.pattern import Pattern
from lifeboard.life.geometry import Pixels, Rect, cells_of
from lifeboard.life.limits import MAX_SIDE
from lifeboard.life.quota import Quota

FORMATS = "PNG", "GIF", "BMP", "JPEG", "TIFF", "WEBP", "PPM"
PHOTOGRAPH_SIDE = 512
RULED_CELL_PIXELS = range(6, 65)

_TOO_LARGE = f"This picture is past the limit of {MAX_SIDE} × {MAX_SIDE} pixels."

warnings.filterwarnings("ignore", module=r"PIL\.")  # Pillow warns of sizes and damage that are refused here anyway.


def read_text(text: str, quota: Quota) -> Pattern | None:
    """The plain kinds of PPM are text, and so can be pasted."""
    return read(text.lstrip().encode("ascii", "replace"), quota) if re.match(r"\s*+P[123]\s", text) else None


def read(data: bytes, quota: Quota) -> Pattern | None:
    try:
        picture = Image.open(io.BytesIO(data), formats=FORMATS)
    except Image.DecompressionBombError:
        raise PatternError(_TOO_LARGE) from None
    except Exception:  # Pillow has no one error for bad input.
        return None
    if max(picture.size) > MAX_SIDE:
        raise PatternError(_TOO_LARGE)
    quota.check_listable(picture.width * picture.height)
    try:
        shades, opaque = _shades(picture)
    except Exception:
        raise PatternError(f"This {picture.format} picture is damaged or cut short.") from None

    how = "Each pixel of the picture became a cell."
    if side := _ruled_cell_side(shades):
        centres = slice(side // 2, None, side)
        shades, opaque = shades[centres, centres], opaque[centres, centres]
        how = f"Each square of {side} pixels in the picture's grid became a cell."
    elif max(shades.shape) > PHOTOGRAPH_SIDE and _is_photograph(shades):
        shades, opaque = (
            np.asarray(_scaled(shades).convert("1").convert("L")),
            np.asarray(_scaled(opaque * np.uint8(255))) > 127,
        )
        how = f"The picture was scaled to {shades.shape[1]} × {shades.shape[0]} cells and dithered."
    alive, dead = _alive(shades, opaque)
    said = f"{how} {dead} was taken as dead."
    return Pattern("rle", cells_of(alive), rect=Rect(0, 0, *alive.shape[::-1]), warnings=[said])


def _shades(picture: Image.Image) -> tuple[Pixels, NDArray[np.bool_]]:
    """Each pixel's lightness, and whether it is opaque."""
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode.startswith(("I", "F")):  # Pillow would clip these deep shades to 255.
        picture = picture.convert("F")
        scale = 255 / (float(np.asarray(picture).max()) or 1)
        picture = picture.point(lambda shade: shade * scale)
    if not picture.has_transparency_data:
        return np.asarray(picture.convert("L")), np.ones(picture.size[::-1], np.bool_)
    picture = picture.convert("RGBA")
    return np.asarray(picture.convert("L")), np.asarray(picture.getchannel("A")) > 127


def _ruled_cell_side(shades: Pixels) -> int | None:
    """The pixels from line to line, if the picture is ruled into plain squares as Lifeboard's own are."""
    height, width = shades.shape
    for side in RULED_CELL_PIXELS:
        if min(width, height) > 2 * side and (width - 1) % side == (height - 1) % side == 0:
            lines = np.union1d(shades[::side], shades[:, ::side])
            squares = shades[1:, 1:].reshape(height // side, side, width // side, side)[:, :-1, :, :-1]
            if (
                len(lines) <= 2
                and (squares == squares[:, :1, :, :1]).all()
                and not np.isin(squares[:, 0, :, 0], lines).any()
            ):
                return side
    return None


def _is_photograph(shades: Pixels) -> bool:
    """Whether it has many shades, and over a tenth of it is neither light nor dark."""
    counts = np.trim_zeros(np.array(Image.fromarray(shades).histogram()))
    return bool(np.count_nonzero(counts) > 16 and counts[len(counts) // 4 : -len(counts) // 4].sum() > shades.size / 10)


def _scaled(pixels: Pixels) -> Image.Image:
    picture = Image.fromarray(pixels)
    picture.thumbnail((PHOTOGRAPH_SIDE, PHOTOGRAPH_SIDE))
    return picture


def _alive(shades: Pixels, opaque: NDArray[np.bool_]) -> tuple[NDArray[np.bool_], str]:
    """The live cells, and a word for the others."""
    darkest, lightest = int(shades.min(where=opaque, initial=255)), int(shades.max(where=opaque, initial=0))
    if not opaque.all() and not darkest < 128 <= lightest:
        return opaque, "What is transparent"
    light = opaque & (shades > ((darkest + lightest) // 2 if darkest < lightest else 127))
    return (opaque & ~light, "Light") if 2 * light.sum() >= opaque.sum() else (light, "Dark")
