"""A frame: one generation as one view sees it, whole, in one deflated message. See docs/protocol.md."""

import zlib

import msgspec
import numpy as np

from lifeboard.board import Board
from lifeboard.learn.tour import stops
from lifeboard.life.analysis.reasons import lives, neighbour_counts, reason
from lifeboard.life.engine import Engine
from lifeboard.life.geometry import Pixels, Rect, View, covering, log2_scale_to_fit
from lifeboard.rooms.commands.base import Watch
from lifeboard.rooms.game.game import Game
from lifeboard.rooms.game.strokes import current

LATTICE = 32
FOLLOWING_PIXELS = 1024
MOST_EXPLAINED_CELLS = 400_000
LARGE_FRAME_BYTES = 2**16


def view_for(watch: Watch, engine: Engine, coarser: int = 0) -> View:
    """What to send a page. Views are widened to a lattice, so that pages that look at much the same share one."""
    area, log2_scale = watch.view, watch.log2_scale
    rect = View(*area.rect, log2_scale).rect if area else Rect(0, 0, 1, 1)
    bounds = engine.bounds
    if watch.follow and bounds and not rect.holds(bounds):
        # A fast pattern would have left any view that the page could ask for in time.
        rect, log2_scale = bounds, max(log2_scale, log2_scale_to_fit(bounds, FOLLOWING_PIXELS, FOLLOWING_PIXELS))
    elif log2_scale:
        rect &= bounds or Rect(0, 0, 0, 0)  # Far views are large, and often mostly empty.
    log2_scale += coarser
    rim = 1 << log2_scale  # Roster for the page to draw a glow around a lone glider.
    rect = Rect(rect.x - rim, rect.y - rim, rect.width + 2 * rim, rect.height + 2 * rim)
    rect = covering(rect, engine.anchor, log2_scale, LATTICE).rect
    return covering(rect & Rect(0, 0, *engine.size) if engine.size else rect, engine.anchor, log2_scale)


def status_of(game: Game) -> dict[str, object]:
    board, seek, timeline, prediction = game.board, game.seek, game.history.timeline, game.prediction
    return {
        "game": game.id,
        "revision": game.revision,
        "placement": game.presentation.placement,
        "generation": str(board.generation),
        "population": str(board.population),
        "bounds": _decimal(board.bounds),
        "rule": str(board.rule),
        "edges": board.edges,
        "size": board.size,
        "playing": game.pace is not None,
        "speed": game.speed,
        "stride": str(game.pace.stride if game.pace else 1),
        "seek": _decimal((seek.start, (seek.board or board).generation, seek.target) if seek else None),
        "timeline": _decimal((timeline.start.generation, timeline.earliest, timeline.end)),
        "can_undo": game.history.can_undo,
        "can_redo": game.history.can_redo,
        "authors": sorted({stroke.author for stroke in current(game.presentation.strokes, board)}),
        "ending": _ending(game),
        "prediction": prediction
        and {
            "number": prediction.number,
            "rect": _decimal(prediction.rect),
            "answered": prediction.answered,
            "revealed": prediction.is_revealed,
        },
        "unsaved": game.kept.unsaved,
        "notice": game.notice,
    }


def about_of(game: Game) -> dict[str, object]:
    """What changes rarely and may be long, and so is sent to a page only when it is news."""
    board, scene = game.board, game.presentation.scene
    return {
        "title": game.title,
        "name": board.name,
        "author": board.author,
        "comments": board.about.comments,
        "warnings": board.warnings,
        "caption": game.presentation.caption,
        "view": _decimal(scene.view if scene else None),
        "keep_in_view": scene.keep_in_view if scene else False,
        "tour": None if game.stop_number is None else _stop(game.stop_number),
    }


def may_explain(game: Game, view: View) -> bool:
    return not (game.has_secret or view.log2_scale) and view.columns * view.rows <= MOST_EXPLAINED_CELLS


def rendered(header: dict[str, object], view: View, board: Board, explained: bool) -> bytes:
    pixels = board.engine.render(view)
    if not explained:
        return encoded(header, view, pixels)
    fates = [
        [(lives(board.rule, alive, count), reason(board.rule, alive, count)) for count in range(9)]
        for alive in (False, True)
    ]
    return encoded(header | {"fates": fates}, view, pixels, _nibbles(neighbour_counts(board.engine, view.rect)))


def encoded(header: dict[str, object], view: View, pixels: Pixels, more: bytes = b"") -> bytes:
    place = view._asdict() | {"x": str(view.x), "y": str(view.y)}
    body = (_nibbles(pixels) if view.log2_scale else np.packbits(pixels, bitorder="little").tobytes()) + more
    # Searching a large soup for repeats takes several times as long, and finds none.
    deflate = zlib.compressobj(
        1, wbits=-15, strategy=zlib.Z_RLE if len(body) > LARGE_FRAME_BYTES else zlib.Z_DEFAULT_STRATEGY
    )
    return deflate.compress(msgspec.json.encode(header | {"view": place}) + b"\n" + body) + deflate.flush()


def _nibbles(pixels: Pixels) -> bytes:
    pairs = np.append(pixels, np.zeros(pixels.size % 2, np.uint8)).view(np.uint16)
    return bytes((pairs | pairs >> 4).astype(np.uint8))


def _ending(game: Game) -> str | None:
    """Only once the board has been run to it."""
    if not game.ending or game.has_secret:
        return None
    edit, ending = game.ending
    has_come = edit is game.last_edit and game.board.generation - edit.generation >= max(ending.generation, 1)
    return ending.sentence(edit.generation) if has_come else None


def _stop(number: int) -> dict[str, object]:
    stop = stops()[number]
    return {
        "stop": number,
        "stops": len(stops()),
        "title": stop.title,
        "text": stop.text,
        "steps": stop.steps,
        "overlay": stop.overlay,
    }


def _decimal(numbers: tuple[int, ...] | None) -> list[str] | None:
    return [str(number) for number in numbers] if numbers else None
