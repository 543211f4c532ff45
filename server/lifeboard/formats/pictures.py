"""Boards as pictures: PNG, SVG and a looping GIF.

Without a palette they are dark on white, so that they print. With one, cells are coloured by age and leave trails.
A board does not know its cells' ages, so a still is given an earlier board, and runs it for `after` generations.
Under a rule of many states, each state has its own colour instead, on the palette's paper.
All but thumbnails carry their pattern, as `embedded` describes.
"""

import io
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from typing import Literal, NamedTuple
from xml.sax.saxutils import escape

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from lifeboard.errors import PatternError, quoted
from lifeboard.formats import hexagons
from lifeboard.formats.colours.ageing import colours_of
from lifeboard.formats.colours.colouring import INK, PAPER, Colouring
from lifeboard.formats.colours.states import colours_on
from lifeboard.formats.colours.themes import AGES, DRAWN_BANDS, Palette
from lifeboard.formats.embedded import word_for
from lifeboard.formats.filming import Length, film, span_of, what_stays
from lifeboard.formats.overlay import raster, vector
from lifeboard.formats.overlay.layout import layout_of, with_annotations
from lifeboard.formats.parsing.parts import Parts
from lifeboard.formats.pattern import About, WritableBoard, one_line
from lifeboard.formats.picture_decoder import checksum
from lifeboard.languages import ENGLISH, Language
from lifeboard.life.engine import Engine
from lifeboard.life.geometry import Cells, Pixels, Rect, View, cells_of, covering, log2_scale_to_fit
from lifeboard.life.limits import MAX_SIDE
from lifeboard.life.reshape import cropped, on_plane
from lifeboard.life.rules.rule import Rule
from lifeboard.message import Message, say, say_in

PNG_PIXELS, GIF_PIXELS, SVG_PIXELS = 2048, 720, 960
LEAST_PIXELS, MOST_PIXELS = 64, 4096
THUMBNAIL_PIXELS = 144
TILE_PIXELS = 256
MAX_SIDE_ALWAYS_WHOLE = 32
MAX_GIF_FRAMES = 300
MAX_GIF_PIXELS = MAX_GIF_FRAMES * (GIF_PIXELS + 1) ** 2
"""In all its frames, which are in memory together."""
GIF_FRAME_MS = 100
GIF_HOLD_MS = 1500
MAX_SVG_CELLS = 500_000
MAX_SVG_SIDE_WITH_LINES = 300
MAX_SVG_SIDE_WITH_AGES = 512

_SVG_COLOURS = PAPER, INK, "#a9a9b8"


class Framing(NamedTuple):
    area: Literal["pattern", "board"] | Rect = "pattern"
    """The live cells, the whole of a bounded board, or just these cells."""
    size: int | None = None
    """About how many pixels the longer side has. Each format has a default."""

    @classmethod
    def parse(cls, area: str, size: int | None) -> "Framing":
        if size is not None and not LEAST_PIXELS <= size <= MOST_PIXELS:
            raise PatternError(
                say("A picture's size is from {least} to {most} pixels.", least=LEAST_PIXELS, most=MOST_PIXELS)
            )
        if area in ("pattern", "board"):
            return cls("board" if area == "board" else "pattern", size)
        return cls(parse_rect(area), size)


def parse_rect(text: str) -> Rect:
    if not re.fullmatch(r"(-?[0-9]{1,19},){2}[1-9][0-9]{0,18},[1-9][0-9]{0,18}", text):
        raise PatternError(say("{text} is not a frame. Give pattern, board, or X,Y,WIDTH,HEIGHT.", text=quoted(text)))
    if not (rect := Rect(*map(int, text.split(","))) & Rect(-(2**62), -(2**62), 2**63, 2**63)).width:
        raise PatternError(say("That frame is beyond the plane."))
    return rect


USUAL = Framing()


class ScaleNote(Message):
    """Says that a picture has fewer pixels than cells."""


@dataclass
class _Moment:
    engine: Engine
    about: About
    rule: Rule
    generation: int


def png(
    board: WritableBoard,
    palette: Palette | None = None,
    after: int = 0,
    notes: list[Message] | None = None,
    framing: Framing = USUAL,
) -> bytes:
    """If the picture has to be scaled down, a sentence that says so is added to `notes`."""
    (engine, past), side = _run(board, after), framing.size or PNG_PIXELS
    about, area = _framed(board, _around_cells(engine), framing)
    picture = _picture(engine, area, side, Colouring(board.rule, palette), past)
    (picture,) = _annotated([picture], about, board.rule, _view(engine, area, side), side)
    _note_scale(_view(engine, area, side), notes)
    words = PngInfo()
    for key, text in ("Title", about.name), ("Author", about.author), ("Description", "\n".join(about.comments)):
        if text:
            words.add_text(key, text)
    words.add_text(
        "Pattern", _word(_Moment(engine, about, board.rule, board.generation + after), area, checksum(picture))
    )
    return _saved(picture, "PNG", pnginfo=words)


def thumbnail(board: WritableBoard, palette: Palette | None = None, after: int = 0) -> bytes:
    """A small PNG of the live cells: on the palette's paper, or else transparent, for the page to colour."""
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
    """A thumbnail whose frame moves little as the cells change. A bounded board is shown whole, unless nearly empty."""
    engine = board.engine
    area = _around_cells(engine)
    area = covering(area, (0, 0), 0, lattice=1 << max(area.width, area.height, 16).bit_length() - 3).rect
    if engine.size:
        whole = Rect(0, 0, *engine.size)
        is_speck = max(engine.size) > MAX_SIDE_ALWAYS_WHOLE and 2 * max(area.width, area.height) < max(engine.size)
        area = area & whole if is_speck else whole
    picture = _picture(engine, area, TILE_PIXELS, Colouring(board.rule, has_lines=False))
    return _on_nothing(picture, board.rule, compress_level=1)


def gif(
    board: WritableBoard,
    length: Length = "settled",
    palette: Palette | None = None,
    hold: bool = False,
    notes: list[Message] | None = None,
    framing: Framing = USUAL,
) -> bytes:
    return b"".join(data for _, data in gif_parts(board, length, palette, hold, notes, framing))


def gif_parts(
    board: WritableBoard,
    length: Length,
    palette: Palette | None,
    hold: bool,
    notes: list[Message] | None,
    framing: Framing,
) -> Parts[bytes]:
    """With `hold`, the first frame stays long enough to be read. `notes` is as for `png`."""
    search, side, notes = span_of(board, length), framing.size or GIF_PIXELS, [] if notes is None else notes
    try:
        while True:
            yield 0.2 * next(search), b""
    except StopIteration as end:
        first, generations, is_loop, note, sheds_spaceships = end.value
    # A loop in colour runs until its ages have settled: unseen, so that its end joins its start, or after a hold.
    hold &= not first
    settling = (generations + 1) * -(-AGES // (generations + 1)) if is_loop else 0
    generations = settling - 1 if hold and is_loop else generations
    most_frames = min(MAX_GIF_FRAMES, MAX_GIF_PIXELS // (side + 1) ** 2)
    stride = max(1, -(-generations // (most_frames - 1))) | 1  # At an even stride, blinkers would stand still.
    unseen = settling if palette and not hold and stride == 1 else 0
    skipping = (
        say("The GIF shows {generations} generations, {stride} at a time.", generations=generations, stride=stride)
        if stride > 1
        else None
    )
    notes += filter(None, [note, skipping])
    area, count, start = None, -(-generations // stride) + 1, next(film(board, 0, first=first))
    for index, engine in enumerate(film(board, generations, stride, first)):
        area = _around_cells(engine) | (area or _around_cells(engine)) if engine.population else area
        yield 0.2 + 0.2 * index / count, b""
    if area and sheds_spaceships and not engine.size and (ash := what_stays(engine, board.rule)):
        area &= (ash | _around_cells(start)).grown(max(ash.width, ash.height, 60) // 4)  # The spaceships fly out of it.
    about, area = _framed(board, area or _around_cells(start), framing)
    _note_scale(view := _view(board.engine, area, side), notes)
    colouring, frames = Colouring(board.rule, palette), []
    for places in islice(colouring.places(film(board, unseen + generations, stride, first), view), unseen, None):
        frames.append(colouring.image(places, view, side))
        yield 0.4 + 0.5 * len(frames) / count, b""
    cover, *rest = _annotated(frames, about, board.rule, view, side)
    durations = [GIF_HOLD_MS if hold else GIF_FRAME_MS] + [GIF_FRAME_MS] * len(rest)
    word = _word(_Moment(start, about, board.rule, board.generation + first), area, checksum(cover))
    words = "\n".join(filter(None, [about.name, about.author, *about.comments, word])).encode()
    options = {"duration": durations if rest else durations[0], "loop": 0, "optimize": False, "comment": words}
    yield 1, _saved(cover, "GIF", save_all=True, append_images=rest, **options)


def svg(
    board: WritableBoard,
    palette: Palette | None = None,
    after: int = 0,
    framing: Framing = USUAL,
    language: Language = ENGLISH,
) -> bytes:
    engine, past = _run(board, after)
    about, area = _framed(board, _around_cells(engine), framing)
    shown = cropped(engine, board.rule, area, "dead") if max(area.width, area.height) <= MAX_SIDE else None
    if not shown or shown.population > MAX_SVG_CELLS:
        raise PatternError(
            say(
                "This is past SVG's limit of {most} cells within {width} × {height}. Use PNG.",
                most=MAX_SVG_CELLS,
                width=str(MAX_SIDE),
                height=str(MAX_SIDE),
            )
        )
    width, height = area.width, area.height
    paper, ink, line = (palette.paper, palette.ages[-1], palette.heavy_grid) if palette else _SVG_COLOURS
    if board.rule.states > 2:
        cells, each = shown.cells(), np.array(colours_on(paper, board.rule))[shown.states()]
        fills = {colour: cells[each == colour] for colour in np.unique(each).tolist()}
    elif palette and max(width, height) <= MAX_SVG_SIDE_WITH_AGES:
        places = _last(Colouring(board.rule, palette).places(chain(past, [engine]), View(*area)))
        colours = np.array(colours_of(palette))
        used = dict.fromkeys(colours[np.unique(places)].tolist())
        fills = {colour: cells_of((colours == colour)[places]) for colour in used if colour != paper}
    else:
        fills = {ink: shown.cells()}
    is_hexagonal = board.rule.is_hexagonal
    trace = partial(hexagons.outline, rows=height) if is_hexagonal else outline
    paths = "".join(f'<path fill="{colour}" d="{trace(cells)}"/>\n' for colour, cells in fills.items())
    lines = _hexagon_lines(width, height) if is_hexagonal else _square_lines(width, height)
    wide, tall = hexagons.extent(width, height) if is_hexagonal else (width, height)
    name, generation = about.name or say_in("rule", "Life"), str(board.generation + after)
    title = one_line(language.words(say("{name}, generation {generation}", name=name, generation=generation)))
    words = "\n".join(filter(None, map(one_line, [about.author, *about.comments])))
    description = f"<desc>{escape(words)}</desc>\n" if words else ""
    scale = (framing.size or SVG_PIXELS) / max(wide, tall)
    layout = layout_of(about.annotations, area, scale, vector.estimated_width, is_hexagonal)
    x, y, across, down = (pixels / scale for pixels in layout.frame) if about.annotations else (0, 0, wide, tall)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{x - 0.1:g} {y - 0.1:g} {across + 0.2:g} {down + 0.2:g}" '
        f'width="{across * scale:g}" height="{down * scale:g}" role="{"group" if layout.labels else "img"}">\n'
        f"<title>{escape(title)}</title>\n{description}"
        f'<rect x="{x:g}" y="{y:g}" width="{across:g}" height="{down:g}" fill="{paper}"/>\n{paths}'
        f'<path fill="none" stroke="{line}" stroke-width=".05" d="{lines}"/>\n'
        f"{vector.elements(layout, scale, paper)}"
        f"<metadata>{_word(_Moment(engine, about, board.rule, board.generation + after), area)}</metadata>\n</svg>\n"
    ).encode()


def _square_lines(width: int, height: int) -> str:
    if max(width, height) > MAX_SVG_SIDE_WITH_LINES:
        return f"M0 0h{width}v{height}H0z"
    return "".join([*(f"M{x} 0v{height}" for x in range(width + 1)), *(f"M0 {y}h{width}" for y in range(height + 1))])


def _hexagon_lines(width: int, height: int) -> str:
    is_small = max(width, height) <= MAX_SVG_SIDE_WITH_LINES // 3
    return hexagons.outline(cells_of(np.ones((height, width), np.uint8)), height) if is_small else ""


def outline(cells: Cells) -> str:
    """An SVG path with a rectangle for each run of cells, which must be in reading order."""
    starts = np.flatnonzero((np.diff(cells, axis=0, prepend=[[0, -1]]) != (1, 0)).any(axis=1))
    runs = np.column_stack((cells[starts], np.diff(starts, append=len(cells)))).tolist()
    return "".join(f"M{x} {y}h{run}v1h-{run}z" for x, y, run in runs)


def _around_cells(engine: Engine) -> Rect:
    return (engine.bounds or Rect(0, 0, 1, 1)).grown(2)


def _framed(board: WritableBoard, pattern: Rect, framing: Framing) -> tuple[About, Rect]:
    """What is said about the picture, and the cells that it shows. A chosen rectangle has only the labels inside it."""
    about, whole = board.about, Rect(0, 0, *board.engine.size) if board.engine.size else None
    if not isinstance(area := framing.area, Rect):
        area = whole if whole and area == "board" else with_annotations(pattern, about.annotations)
        return about, area & (whole or area)
    if not (area := area & (whole or area)).width:
        raise PatternError(say("That frame is off the board."))
    inside = tuple(one for one in about.annotations if all(area.holds(Rect(*at, 1, 1)) for at in one.points))
    return replace(about, annotations=inside), area


def _word(moment: _Moment, area: Rect, pixels: int = 0) -> str:
    """A picture that leaves some live cells out does not carry them either."""
    bounds = moment.engine.bounds
    if bounds and not area.holds(bounds) and max(area.width, area.height) <= MAX_SIDE:
        engine = on_plane(cropped(moment.engine, moment.rule, area, "dead"), moment.rule)
        moment = replace(moment, engine=engine, about=moment.about.shifted(-area.x, -area.y))
    return word_for(moment, pixels)


def _picture(engine: Engine, area: Rect, side: int, colouring: Colouring, past: Iterable[Engine] = ()) -> Image.Image:
    view = _view(engine, area, side)
    return colouring.image(_last(colouring.places(chain(past, [engine]), view)), view, side)


def _annotated(pictures: list[Image.Image], about: About, rule: Rule, view: View, side: int) -> list[Image.Image]:
    pitch = Colouring(rule).pitch(view, side) / 2**view.log2_scale
    return raster.annotated(pictures, about.annotations, view.rect, pitch, rule.is_hexagonal)


def _view(engine: Engine, area: Rect, side: int) -> View:
    return covering(area, engine.anchor, log2_scale_to_fit(area, side, side))


def _note_scale(view: View, notes: list[Message] | None) -> None:
    if view.log2_scale and notes is not None:
        side = 1 << view.log2_scale
        note = say("The picture is scaled down: each of its squares stands for {side} by {side} cells.", side=side)
        notes.append(ScaleNote(note.id, note.values))


def _last(film: Iterable[Pixels]) -> Pixels:
    return deque(film, maxlen=1)[0]


def _on_nothing(picture: Image.Image, rule: Rule, **options: object) -> bytes:
    return _saved(picture, "PNG", transparency=Colouring(rule).opacities, **options)


def _run(board: WritableBoard, generations: int) -> tuple[Engine, Iterator[Engine]]:
    """The board's cells that many generations later, and the generations just before, which give the cells' ages."""
    if not generations:
        return board.engine, iter(())
    *_, engine = film(board, generations, generations)
    return engine, islice(film(board, generations - 1), max(0, generations - AGES), None)


def _saved(picture: Image.Image, kind: str, **options: object) -> bytes:
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


PICTURES: dict[str, Callable[[WritableBoard], bytes]] = {"png": png, "svg": svg, "gif": gif}
