"""Boards as pictures, dark on white so that they print: PNG, SVG and a looping GIF."""

import io
import re
from collections.abc import Iterator
from itertools import islice
from xml.sax.saxutils import escape

import numpy as np
from PIL import Image

from lifeboard.errors import PatternError
from lifeboard.formats.pattern import WritableBoard
from lifeboard.life.engine import Engine
from lifeboard.life.geometry import FULL, Rect, covering, log2_scale_to_fit
from lifeboard.life.limits import MAX_SIDE

PNG_PIXELS = 2048
GIF_PIXELS = 720
THUMBNAIL_PIXELS = 144
TILE_PIXELS = 256
LARGEST_CELL_PIXELS = 32
LEAST_PIXELS_FOR_LINES = 6
MAX_GIF_FRAMES = 300
USUAL_GIF_FRAMES = 120
GIF_FRAME_MS = 100
MAX_SVG_CELLS = 500_000
MAX_SVG_SIDE_WITH_LINES = 300

PAPER, INK, LINE = (255, 255, 255), (34, 33, 54), (218, 218, 228)
LINE_INDEX = FULL + 1
# Even the faintest shade is a third of the way to ink, so that a lone glider shows.
_STRENGTHS = [0, *np.linspace(0.35, 1, FULL)]
_PALETTE = [round(a + (b - a) * strength) for strength in _STRENGTHS for a, b in zip(PAPER, INK, strict=True)] + [*LINE]
_OPACITIES = bytes([0, *np.linspace(150, 255, FULL).astype(int), 0])


def png(board: WritableBoard) -> bytes:
    return _saved(_picture(board.engine, _area(board.engine), PNG_PIXELS), "PNG")


def thumbnail(board: WritableBoard) -> bytes:
    """The live cells alone, on nothing, for the page to colour."""
    bounds = board.engine.bounds or Rect(0, 0, 1, 1)
    extra_x, extra_y = (max(9 - length, 2) // 2 for length in (bounds.width, bounds.height))
    area = Rect(bounds.x - extra_x, bounds.y - extra_y, bounds.width + 2 * extra_x, bounds.height + 2 * extra_y)
    return _saved(_picture(board.engine, area, THUMBNAIL_PIXELS), "PNG", transparency=_OPACITIES)


def tile(board: WritableBoard) -> bytes:
    """Like a thumbnail, but it holds still as the cells change, and so shows the whole of a board with edges."""
    engine = board.engine
    area = _area(engine)
    if not engine.size:
        area = covering(area, (0, 0), 0, lattice=1 << max(area.width, area.height, 16).bit_length() - 3).rect
    return _saved(_picture(engine, area, TILE_PIXELS, lines=False), "PNG", transparency=_OPACITIES, compress_level=1)


def gif(board: WritableBoard, generations: int | None = None) -> bytes:
    """From now until `generations` later. By default, once round if the board soon repeats itself."""
    stride = 1 if generations is None else max(1, -(-generations // (MAX_GIF_FRAMES - 1)))
    if generations is None:
        generations = (_period(board) or USUAL_GIF_FRAMES) - 1
    area = _area(board.engine)
    for engine in _film(board, generations, stride):
        area |= _area(engine) if engine.population else area
    first, *rest = (_picture(engine, area, GIF_PIXELS) for engine in _film(board, generations, stride))
    return _saved(first, "GIF", save_all=True, append_images=rest, duration=GIF_FRAME_MS, loop=0, optimize=False)


def svg(board: WritableBoard) -> bytes:
    engine, area = board.engine, _area(board.engine)
    if engine.population > MAX_SVG_CELLS or max(area.width, area.height) > MAX_SIDE:
        raise PatternError(
            f"This is past SVG's limit of {MAX_SVG_CELLS:,} cells within {MAX_SIDE} × {MAX_SIDE}. Use PNG."
        )
    width, height = area.width, area.height
    cells = engine.cells() - (area.x, area.y)
    starts = np.flatnonzero((np.diff(cells, axis=0, prepend=[[0, -1]]) != (1, 0)).any(axis=1))
    runs = np.column_stack((cells[starts], np.diff(starts, append=len(cells)))).tolist()
    lines = "".join(f"M{x} 0v{height}" for x in range(width + 1)) + "".join(
        f"M0 {y}h{width}" for y in range(height + 1)
    )
    if max(width, height) > MAX_SVG_SIDE_WITH_LINES:
        lines = f"M0 0h{width}v{height}H0z"
    title = re.sub("[\ufffe\uffff]", "", f"{board.about.name or 'Life'}, generation {board.generation}")
    scale = min(LARGEST_CELL_PIXELS, 960 / max(width, height))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-.1 -.1 {width}.2 {height}.2" '
        f'width="{width * scale:g}" height="{height * scale:g}" role="img">\n'
        f"<title>{escape(title)}</title>\n"
        f'<rect width="{width}" height="{height}" fill="rgb{PAPER}"/>\n'
        f'<path fill="rgb{INK}" d="{"".join(f"M{x} {y}h{run}v1h-{run}z" for x, y, run in runs)}"/>\n'
        f'<path fill="none" stroke="#a9a9b8" stroke-width=".05" d="{lines}"/>\n</svg>\n'
    ).encode()


def _area(engine: Engine) -> Rect:
    if engine.size:
        return Rect(0, 0, *engine.size)
    x, y, width, height = engine.bounds or (0, 0, 1, 1)
    return Rect(x - 2, y - 2, width + 4, height + 4)


def _picture(engine: Engine, area: Rect, side: int, lines: bool = True) -> Image.Image:
    view = covering(area, engine.anchor, log2_scale_to_fit(area, side, side))
    cell = max(1, min(LARGEST_CELL_PIXELS, side // max(view.columns, view.rows)))
    pixels = engine.render(view).repeat(cell, axis=0).repeat(cell, axis=1)
    if lines and cell >= LEAST_PIXELS_FOR_LINES:
        pixels = np.pad(pixels, (0, 1))
        pixels[::cell] = pixels[:, ::cell] = LINE_INDEX
    picture = Image.fromarray(pixels)
    picture.putpalette(_PALETTE)
    return picture


def _film(board: WritableBoard, generations: int, stride: int) -> Iterator[Engine]:
    """One engine, which moves on by `stride` each time that it is asked for."""
    engine, passed = board.engine.snapshot(), 0
    yield engine
    while passed < generations:
        target = min(passed + stride, generations)
        while passed < target:
            passed += engine.advance(board.rule, target - passed)
        yield engine


def _period(board: WritableBoard) -> int | None:
    start = board.engine
    if start.population <= MAX_SVG_CELLS:
        for period, engine in enumerate(islice(_film(board, MAX_GIF_FRAMES, 1), 1, None), 1):
            alike = (engine.population, engine.bounds) == (start.population, start.bounds)
            if alike and np.array_equal(engine.cells(), start.cells()):
                return period
    return None


def _saved(picture: Image.Image, kind: str, **options: object) -> bytes:
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


PICTURES = {"png": png, "svg": svg, "gif": gif}
