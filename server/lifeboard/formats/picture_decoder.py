"""A program that decodes one picture, from standard input to standard output. `bitmap` runs it.

A few kilobytes of crafted tags, comments or scans can cost Pillow minutes and gigabytes. In a process of its own, it
can be given a budget and be stopped. This file imports nothing but Pillow, so that it starts quickly.

The arguments are the longest side and the most pixels that are returned at full size, and the most pixels to decode.
The output is a line of JSON, and then a byte for each pixel's lightness, and a byte for each pixel's opacity.
"""

import io
import json
import os
import sys
import threading
import time
import zlib
from contextlib import suppress
from typing import Any, cast

from PIL import Image, ImageMath, ImageOps

PICTURE_FORMATS = "PNG", "GIF", "BMP", "JPEG", "TIFF", "WEBP", "PPM"
MAX_PIXELS = 250_000_000
MAX_MEMORY_BYTES = 3 * 2**29
MAX_SCANS = 100
REDUCED_SIDE = 1024
OVER_BUDGET = 3
"""The exit status when the time or the memory runs out."""
MOST_BYTES_A_PIXEL = 16
BASE_SECONDS, SECONDS_A_PIXEL, SECONDS_A_BYTE = 1.0, 1e-7, 2e-6
"""The time allowed. It is processor time, so a busy machine refuses no more pictures than an idle one."""


class Watchdog:
    def __init__(self) -> None:
        self.seconds = time.process_time() + BASE_SECONDS
        threading.Thread(target=self._watch, daemon=True).start()
        if sys.platform == "linux":  # Elsewhere, the time bounds the memory.
            import resource

            with suppress(ValueError):  # A lower limit is in force already.
                resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))

    def _watch(self) -> None:
        while time.process_time() < self.seconds:
            time.sleep(0.02)
        os._exit(OVER_BUDGET)


def checksum(picture: Image.Image) -> int:
    """A checksum of the pixels' lightness, which does not depend on how they are stored."""
    return zlib.crc32(picture.convert("L").tobytes())


def decode(data: bytes, most_side: int, most_whole: int, most_decoded: int, found: dict[str, Any]) -> list[bytes]:
    """Returns the lightness and the opacity, or nothing if it is too large. All else goes into `found`."""
    watchdog, Image.MAX_IMAGE_PIXELS = Watchdog(), None
    picture: Image.Image = Image.open(io.BytesIO(data), formats=PICTURE_FORMATS)
    pixels, tiles = picture.width * picture.height, getattr(picture, "tile", [])
    is_reduced = max(picture.size) > most_side or pixels > most_whole
    found.update(format=picture.format, size=picture.size, is_reduced=is_reduced)
    if is_reduced:
        picture.draft("L", (REDUCED_SIDE, REDUCED_SIDE))  # A JPEG can be decoded straight to a smaller size.
    if pixels > MAX_PIXELS or picture.width * picture.height > most_decoded:
        found["is_too_large"] = True
        return []
    watchdog.seconds += SECONDS_A_PIXEL * (picture.width * picture.height + pixels / 5)
    watchdog.seconds += SECONDS_A_BYTE * min(len(data), MOST_BYTES_A_PIXEL * pixels)
    if picture.format in ("JPEG", "MPO") and data.count(b"\xff\xda") > MAX_SCANS + len(data) // 2**15:
        os._exit(OVER_BUDGET)  # Each scan starts with those bytes, and goes over every pixel however short it is.
    layout = tiles[0][3] if picture.format == "PNG" else None
    picture.load()
    words = picture.info.get("Pattern") or picture.info.get("comment", "")
    found["words"] = words.decode("latin-1") if isinstance(words, bytes) else str(words)
    with suppress(Exception):  # A picture whose EXIF is damaged is shown as it is stored.
        ImageOps.exif_transpose(picture, in_place=True)
    shades, opacity = _shades_and_opacity(picture, layout)
    found.update(histogram=shades.histogram(), checksum=checksum(shades))
    for plane in (shades, opacity) if is_reduced else ():
        plane.thumbnail((REDUCED_SIDE, REDUCED_SIDE))
    found["shape"] = shades.size[::-1]
    return [shades.tobytes(), opacity.tobytes()]


def _shades_and_opacity(picture: Image.Image, layout: object) -> tuple[Image.Image, Image.Image]:
    """The lightness and opacity of each pixel.

    `layout` is how a PNG stores a pixel: Pillow converts the pixels to 8 bits, but leaves the transparent colour in the
    file's units.
    """
    clear, opaque = picture.info.get("transparency"), Image.new("L", picture.size, 255)
    if picture.mode.startswith(("I", "F")):  # Pillow would clip these deep shades to 255.
        deep = picture.convert("F")
        lightest = 65535 if clear is not None else cast(float, deep.getextrema()[1])
        if clear is not None:
            opaque = ImageMath.lambda_eval(lambda it: (it["deep"] != clear) * 255, deep=deep).convert("L")
        return deep.point(lambda shade: shade * (255 / (lightest or 1))).convert("L"), opaque
    if isinstance(clear, tuple) and layout == "RGB;16B":
        picture.info["transparency"] = tuple(channel >> 8 for channel in clear)
    elif isinstance(clear, int) and (levels := {"1": 1, "L;2": 3, "L;4": 15}.get(str(layout))):
        picture.info["transparency"] = (clear & levels) * (255 // levels)
    if not picture.has_transparency_data:
        return picture.convert("L"), opaque
    picture = picture.convert("RGBA")
    return picture.convert("L"), picture.getchannel("A")


def main() -> None:
    most_side, most_whole, most_decoded = map(int, sys.argv[1:])
    found, planes = dict[str, Any](), list[bytes]()
    try:
        planes = decode(sys.stdin.buffer.read(), most_side, most_whole, most_decoded, found)
    except MemoryError:
        os._exit(OVER_BUDGET)
    except Exception:  # Pillow raises many kinds of error for bad input.
        found["shape"] = None
    sys.stdout.buffer.writelines([json.dumps(found).encode(), b"\n", *planes])


if __name__ == "__main__":
    main()
