"""Pictures, with a cell for each pixel. The commoner of light and dark is dead, and so is whatever is transparent."""

import re
import subprocess
import sys

import msgspec
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from lifeboard.errors import PatternError
from lifeboard.formats import picture_decoder
from lifeboard.formats.embedded import embedded_in
from lifeboard.formats.pattern import Pattern
from lifeboard.life.geometry import Pixels, Rect, Size, cells_of
from lifeboard.life.limits import MAX_SIDE
from lifeboard.life.quota import Quota
from lifeboard.message import Message, in_turn, say

PHOTOGRAPH_SIDE = 512
RULED_CELL_PIXELS = range(6, 1025)
GUEST_DECODED_PIXELS = 4096**2

_SIGNATURE = re.compile(rb"\x89PNG|GIF8|\xff\xd8\xff|BM....\0|II[*+]\0|MM\0[*+]|RIFF....WEBP|P[1-6f]\s", re.DOTALL)


class _DecoderReport(msgspec.Struct):
    """What `picture_decoder` reports.

    `format` is empty if the data is not a picture, and `shape` is None if it is damaged.
    """

    format: str = ""
    size: Size = (0, 0)
    is_reduced: bool = False
    is_too_large: bool = False
    shape: tuple[int, int] | None = None
    histogram: list[int] = []
    checksum: int = 0
    words: str = ""


def read_text(text: str, quota: Quota) -> Pattern | None:
    """The plain kinds of PPM are text, and so can be pasted."""
    found = read(text.lstrip().encode("ascii", "replace"), quota) if re.match(r"\s*+P[123]\s", text) else None
    return found if isinstance(found, Pattern) else None


def read(data: bytes, quota: Quota) -> Pattern | bytes | None:
    """The picture's pixels as a pattern or, if Lifeboard made it, the bytes of the pattern file inside it.

    None if the data is not a picture.
    """
    if not _SIGNATURE.match(data):
        return None
    found, planes = _decoded(data, quota)
    if not found.format:
        return None
    width, height = found.size
    if found.is_too_large:
        raise PatternError(
            say(
                "A {format} picture of {width} × {height} pixels is past the limit. Scale it down.",
                format=found.format,
                width=str(width),
                height=str(height),
            )
        )
    if not found.shape:
        raise PatternError(say("This {format} picture is damaged or cut short.", format=found.format))
    if (embedded := embedded_in(found.words)) and embedded.checksum == found.checksum:
        return embedded.file()
    is_photograph = _is_photograph(found.histogram)
    if found.is_reduced and not is_photograph:
        quota.check_listable(width * height)
        raise PatternError(
            say(
                "This picture is past the limit of {width} × {height} pixels. Scale it down.",
                width=str(MAX_SIDE),
                height=str(MAX_SIDE),
            )
        )
    shades, opacity = planes.reshape(2, *found.shape)
    pattern = _pattern_of(shades, opacity, is_photograph)
    if embedded:
        pattern.warnings.append(say("This picture has been changed since Lifeboard saved it, so its pixels were read."))
    return pattern


def _decoded(data: bytes, quota: Quota) -> tuple[_DecoderReport, Pixels]:
    most_decoded = GUEST_DECODED_PIXELS if quota.guest else MAX_SIDE**2
    quota.check_job_size(most_decoded)  # Its size is not known until the decoder has run.
    limits = MAX_SIDE, quota.max_listed_cells, most_decoded
    command = [sys.executable, "-P", picture_decoder.__file__, *map(str, limits)]
    done = subprocess.run(command, input=data, capture_output=True, check=False)
    if done.returncode == picture_decoder.OVER_BUDGET:
        raise PatternError(
            say("This picture is past the limit on time and memory for its size. Save it again in an editor.")
        )
    if done.returncode:
        raise PatternError(say("This picture could not be decoded. It may be damaged."))
    end = done.stdout.index(b"\n")
    return msgspec.json.decode(done.stdout[:end], type=_DecoderReport), np.frombuffer(done.stdout, np.uint8)[end + 1 :]


def _pattern_of(shades: Pixels, opacity: Pixels, is_photograph: bool) -> Pattern:
    how = say("Each pixel of the picture became a cell.")
    if side := _ruled_cell_side(shades):
        centres = slice(side // 2, None, side)
        shades, opacity = shades[centres, centres], opacity[centres, centres]
        how = say("Each square of {side} pixels in the picture's grid became a cell.", side=side)
    elif max(shades.shape) > PHOTOGRAPH_SIDE and is_photograph:
        shades, opacity = np.asarray(_scaled(shades).convert("1").convert("L")), np.asarray(_scaled(opacity))
        how = say(
            "The picture was scaled to {width} × {height} cells and dithered.",
            width=str(shades.shape[1]),
            height=str(shades.shape[0]),
        )
    alive, dead = _alive(shades, opacity > 127)
    return Pattern("rle", cells_of(alive), rect=Rect(0, 0, *alive.shape[::-1]), warnings=[in_turn([how, dead])])


def _ruled_cell_side(shades: Pixels) -> int | None:
    """The distance between grid lines, if the picture is ruled into plain squares as Lifeboard's own are."""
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


def _is_photograph(histogram: list[int]) -> bool:
    """Whether it has many shades, and over a tenth of it is neither light nor dark."""
    counts = np.trim_zeros(np.array(histogram))
    middling = counts[len(counts) // 4 : -len(counts) // 4]
    return bool(np.count_nonzero(counts) > 16 and middling.sum() > counts.sum() / 10)


def _scaled(pixels: Pixels) -> Image.Image:
    picture = Image.fromarray(pixels)
    picture.thumbnail((PHOTOGRAPH_SIDE, PHOTOGRAPH_SIDE))
    return picture


def _alive(shades: Pixels, opaque: NDArray[np.bool_]) -> tuple[NDArray[np.bool_], Message]:
    """The live cells, and a sentence on what was taken as dead."""
    darkest, lightest = int(shades.min(where=opaque, initial=255)), int(shades.max(where=opaque, initial=0))
    if not opaque.all() and not darkest < 128 <= lightest:
        return opaque, say("What is transparent was taken as dead.")
    light = opaque & (shades > ((darkest + lightest) // 2 if darkest < lightest else 127))
    return (
        (opaque & ~light, say("Light was taken as dead."))
        if 2 * light.sum() >= opaque.sum()
        else (light, say("Dark was taken as dead."))
    )
