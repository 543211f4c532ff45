"""Boards as pictures: PNG, SVG and a looping GIF.

Without a palette they are dark on white, so that they print. With one, cells are coloured by age and leave trails.
A board does not know its cells' ages, so a still is given an earlier board, and runs it for `after` generations.
Under a rule of many states, each state has its own colour instead, on the palette's paper.
All but thumbnails carry their pattern, as `embedded` describes.
"""

import io
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from xml.sax.saxutils import escape

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from lifeboard.errors import PatternError
from lifeboard.formats.colours.ageing import colours_of
from lifeboard.formats.colours.colouring import INK, LARGEST_CELL_PIXELS, PAPER, Colouring
from lifeboard.formats.colours.states import colours_on
from lifeboard.formats.colours.themes import AGES, DRAWN_BANDS, Palette
from lifeboard.formats.embedded import word_for
from lifeboard.formats.overlay import raster, vector
from lifeboard.formats.overlay.layout import layout_of, with_annotations
from lifeboard.formats.parsing.parts import Parts
from lifeboard.formats.pattern import About, WritableBoard, one_line
from lifeboard.formats.picture_decoder import checksum
from lifeboard.life.engine import Engine
from lifeboard.life.geometry import Cells, Pixels, Rect, View, cells_of, covering, log2_scale_to_fit
from lifeboard.life.limits import MAX_SIDE
from lifeboard.life.rules.rule import Rule

PNG_PIXELS = 2048
GIF_PIXELS = 720
THUMBNAIL_PIXELS = 144
TILE_PIXELS = 256
MAX_SIDE_ALWAYS_WHOLE = 32
MAX_GIF_FRAMES = 300
USUAL_GIF_FRAMES = 120
GIF_FRAME_MS = 100
GIF_HOLD_MS = 1500
MAX_SVG_CELLS = 500_000
MAX_SVG_SIDE_WITH_LINES = 300
MAX_SVG_SIDE_WITH_AGES = 512

_SVG_COLOURS = PAPER, INK, "#a9a9b8"


@dataclass
class _Moment:
    engine: Engine
    about: About
    rule: Rule
    generation: int


def png(board: WritableBoard, palette: Palette | None = None, after: int = 0, notes: list[str] | None = None) -> bytes:
    """If the picture has to be scaled down, a sentence that says so is added to `notes`."""
    engine, past = _run(board, after)
    about, area = board.about, _annotated_area(board, _area(engine))
    picture = _picture(engine, area, PNG_PIXELS, Colouring(board.rule, palette), past)
    (picture,) = raster.annotated([picture], about.annotations, _view(engine, area, PNG_PIXELS).rect)
    _note_scale(_view(engine, area, PNG_PIXELS), notes)
    words = PngInfo()
    for key, text in ("Title", about.name), ("Author", about.author), ("Description", "\n".join(about.comments)):
        if text:
            words.add_text(key, text)
    words.add_text("Pattern", word_for(_later(board, engine, after), checksum(picture)))
    return _saved(picture, "PNG", pnginfo=words)


def thumbnail(board: WritableBoard, palette: Palette | None = None, after: int = 0) -> bytes:
    """The live cells alone: on the palette's paper, or else on nothing, for the page to colour."""
    engine, past = _run(board, after)
    bounds = engine.bounds or Rect(0, 0, 1, 1)
    extra_x, extra_y = (max(9 - length, 4 if after else 2) // 2 for length in (bounds.width, bounds.height))
    area = Rect(bounds.x - extra_x, bounds.y - extra_y, bounds.width + 2 * extra_x, bounds.height + 2 * extra_y)
    if not palette:
        return _on_nothing(_picture(engine, area, THUMBNAIL_PIXELS, Colouring(board.rule)), board.rule)
    view = _view(engine, area, THUMBNAIL_PIXELS)
    # The bands are narrowed, so that even a small pattern has several colours.
    unlined = Colouring(board.rule, palette._replace(grid=palette.paper, heavy_grid=palette.paper))
    places = _last(unlined.places(chain(past, [engine]), view, max(1, DRAWN_BANDS // (area.width + area.height))))
    return _saved(unlined.image(places, view, THUMBNAIL_PIXELS), "PNG")


def tile(board: WritableBoard) -> bytes:
    """Like a thumbnail, but it holds still as the cells change. A board with edges is whole, unless nearly empty."""
    engine = board.engine
    area = _around_cells(engine)
    area = covering(area, (0, 0), 0, lattice=1 << max(area.width, area.height, 16).bit_length() - 3).rect
    if engine.size:
        whole = _area(engine)
        is_speck = max(engine.size) > MAX_SIDE_ALWAYS_WHOLE and 2 * max(area.width, area.height) < max(engine.size)
        area = area & whole if is_speck else whole
    picture = _picture(engine, area, TILE_PIXELS, Colouring(board.rule, has_lines=False))
    return _on_nothing(picture, board.rule, compress_level=1)


def gif(
    board: WritableBoard,
    generations: int | None = None,
    palette: Palette | None = None,
    hold: bool = False,
    notes: list[str] | None = None,
) -> bytes:
    return b"".join(data for _, data in gif_parts(board, generations, palette, hold, notes))


def gif_parts(
    board: WritableBoard, generations: int | None, palette: Palette | None, hold: bool, notes: list[str] | None = None
) -> Parts[bytes]:
    """From now until `generations` later. By default, once round if the board soon repeats itself.

    With `hold`, the first frame stays long enough to be read. `notes` is as for `png`.
    """
    stride = 1 if generations is None else max(1, -(-generations // (MAX_GIF_FRAMES - 1)))
    period = (yield from _period(board)) if generations is None else None
    settling = period * -(-AGES // period) if period else 0
    if generations is None:
        generations = ((settling if hold else period) or USUAL_GIF_FRAMES) - 1
    area = _area(board.engine)
    count = -(-generations // stride) + 1
    for index, engine in enumerate(_film(board, generations, stride)):
        area |= _area(engine) if engine.population else area
        yield 0.2 + 0.2 * index / count, b""
    # A loop in colour is run unseen until its ages have settled, so that its end joins its start.
    unseen = settling if palette and not hold else 0
    view = _view(board.engine, _annotated_area(board, area), GIF_PIXELS)
    _note_scale(view, notes)
    colouring = Colouring(board.rule, palette)
    film = islice(colouring.places(_film(board, unseen + generations, stride), view), unseen, None)
    frames = []
    for places in film:
        frames.append(colouring.image(places, view, GIF_PIXELS))
        yield 0.4 + 0.5 * len(frames) / count, b""
    first, *rest = raster.annotated(frames, board.about.annotations, view.rect)
    durations = [GIF_HOLD_MS if hold else GIF_FRAME_MS] + [GIF_FRAME_MS] * len(rest)
    duration = durations if rest else durations[0]
    lines = [board.about.name, board.about.author, *board.about.comments, word_for(board, checksum(first))]
    words = "\n".join(filter(None, lines)).encode()
    options = {"duration": duration, "loop": 0, "optimize": False, "comment": words}
    yield 1, _saved(first, "GIF", save_all=True, append_images=rest, **options)


def svg(board: WritableBoard, palette: Palette | None = None, after: int = 0) -> bytes:
    engine, past = _run(board, after)
    about, area = board.about, _annotated_area(board, _area(engine))
    if engine.population > MAX_SVG_CELLS or max(area.width, area.height) > MAX_SIDE:
        raise PatternError(
            f"This is past SVG's limit of {MAX_SVG_CELLS:,} cells within {MAX_SIDE} × {MAX_SIDE}. Use PNG."
        )
    width, height = area.width, area.height
    paper, ink, line = (palette.paper, palette.ages[-1], palette.heavy_grid) if palette else _SVG_COLOURS
    if board.rule.states > 2:
        cells, each = engine.cells() - (area.x, area.y), np.array(colours_on(paper, board.rule))[engine.states()]
        fills = {colour: cells[each == colour] for colour in np.unique(each).tolist()}
    elif palette and max(width, height) <= MAX_SVG_SIDE_WITH_AGES:
        places = _last(Colouring(board.rule, palette).places(chain(past, [engine]), View(*area)))
        colours = np.array(colours_of(palette))
        used = dict.fromkeys(colours[np.unique(places)].tolist())
        fills = {colour: cells_of((colours == colour)[places]) for colour in used if colour != paper}
    else:
        fills = {ink: engine.cells() - (area.x, area.y)}
    paths = "".join(f'<path fill="{colour}" d="{outline(cells)}"/>\n' for colour, cells in fills.items())
    lines = "".join(f"M{x} 0v{height}" for x in range(width + 1)) + "".join(
        f"M0 {y}h{width}" for y in range(height + 1)
    )
    if max(width, height) > MAX_SVG_SIDE_WITH_LINES:
        lines = f"M0 0h{width}v{height}H0z"
    title = one_line(f"{about.name or 'Life'}, generation {board.generation + after}")
    words = "\n".join(filter(None, map(one_line, [about.author, *about.comments])))
    description = f"<desc>{escape(words)}</desc>\n" if words else ""
    scale = min(LARGEST_CELL_PIXELS, 960 / max(width, height))
    layout = layout_of(about.annotations, area, scale, vector.estimated_width)
    x, y, across, down = (pixels / scale for pixels in layout.frame) if about.annotations else (0, 0, width, height)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{x - 0.1:g} {y - 0.1:g} {across + 0.2:g} {down + 0.2:g}" '
        f'width="{across * scale:g}" height="{down * scale:g}" role="{"group" if layout.labels else "img"}">\n'
        f"<title>{escape(title)}</title>\n{description}"
        f'<rect x="{x:g}" y="{y:g}" width="{across:g}" height="{down:g}" fill="{paper}"/>\n{paths}'
        f'<path fill="none" stroke="{line}" stroke-width=".05" d="{lines}"/>\n'
        f"{vector.elements(layout, scale, paper)}"
        f"<metadata>{word_for(_later(board, engine, after))}</metadata>\n</svg>\n"
    ).encode()


def outline(cells: Cells) -> str:
    """An SVG path with a rectangle for each run of cells, which must be in reading order."""
    starts = np.flatnonzero((np.diff(cells, axis=0, prepend=[[0, -1]]) != (1, 0)).any(axis=1))
    runs = np.column_stack((cells[starts], np.diff(starts, append=len(cells)))).tolist()
    return "".join(f"M{x} {y}h{run}v1h-{run}z" for x, y, run in runs)


def _area(engine: Engine) -> Rect:
    return Rect(0, 0, *engine.size) if engine.size else _around_cells(engine)


def _around_cells(engine: Engine) -> Rect:
    x, y, width, height = engine.bounds or (0, 0, 1, 1)
    return Rect(x - 2, y - 2, width + 4, height + 4)


def _annotated_area(board: WritableBoard, area: Rect) -> Rect:
    return area if board.engine.size else with_annotations(area, board.about.annotations)


def _picture(engine: Engine, area: Rect, side: int, colouring: Colouring, past: Iterable[Engine] = ()) -> Image.Image:
    view = _view(engine, area, side)
    return colouring.image(_last(colouring.places(chain(past, [engine]), view)), view, side)


def _view(engine: Engine, area: Rect, side: int) -> View:
    return covering(area, engine.anchor, log2_scale_to_fit(area, side, side))


def _note_scale(view: View, notes: list[str] | None) -> None:
    if view.log2_scale and notes is not None:
        side = 1 << view.log2_scale
        notes.append(f"The picture is scaled down: each of its squares stands for {side:,} by {side:,} cells.")


def _last(film: Iterable[Pixels]) -> Pixels:
    return deque(film, maxlen=1)[0]


def _on_nothing(picture: Image.Image, rule: Rule, **options: object) -> bytes:
    return _saved(picture, "PNG", transparency=Colouring(rule).opacities, **options)


def _run(board: WritableBoard, generations: int) -> tuple[Engine, Iterator[Engine]]:
    """The board's cells that many generations on, and a film of the generations before that."""
    if not generations:
        return board.engine, iter(())
    *_, engine = _film(board, generations, generations)
    return engine, islice(_film(board, generations - 1, 1), max(0, generations - AGES), None)


def _later(board: WritableBoard, engine: Engine, generations: int) -> WritableBoard:
    return _Moment(engine, board.about, board.rule, board.generation + generations)


def _film(board: WritableBoard, generations: int, stride: int) -> Iterator[Engine]:
    """One engine, which moves on by `stride` each time that it is asked for."""
    engine, passed = board.engine.snapshot(), 0
    yield engine
    while passed < generations:
        target = min(passed + stride, generations)
        while passed < target:
            passed += engine.advance(board.rule, target - passed)
        yield engine


def _period(board: WritableBoard) -> Generator[tuple[float, bytes], None, int | None]:
    start = board.engine
    if start.population <= MAX_SVG_CELLS:
        for period, engine in enumerate(islice(_film(board, MAX_GIF_FRAMES, 1), 1, None), 1):
            yield 0.2 * period / MAX_GIF_FRAMES, b""
            alike = (engine.population, engine.bounds) == (start.population, start.bounds)
            if (
                alike
                and np.array_equal(engine.cells(), start.cells())
                and np.array_equal(engine.states(), start.states())
            ):
                return period
    return None


def _saved(picture: Image.Image, kind: str, **options: object) -> bytes:
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


PICTURES: dict[str, Callable[[WritableBoard], bytes]] = {"png": png, "svg": svg, "gif": gif}
