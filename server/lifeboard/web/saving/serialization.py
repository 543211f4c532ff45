"""Between a board in memory and its row in the store."""

from collections.abc import Callable
from dataclasses import replace
from hashlib import blake2b
from typing import NamedTuple
from weakref import WeakKeyDictionary

import msgspec

from lifeboard.board import Board
from lifeboard.errors import RefusedError
from lifeboard.formats.pattern import MAX_TITLE_CHARACTERS
from lifeboard.formats.pictures import thumbnail
from lifeboard.languages import ENGLISH, Language
from lifeboard.library.scenes import Scene
from lifeboard.life.quota import Quota
from lifeboard.message import say_in
from lifeboard.rooms.game.game import Game, Work
from lifeboard.rooms.game.initial_boards import InitialBoard, Template
from lifeboard.rooms.game.timeline import Checkpoint, Presentation, Timeline
from lifeboard.rooms.live_board import LiveBoard
from lifeboard.rooms.stroke_dedup import Receipts
from lifeboard.store import codec
from lifeboard.store.database import Contents, Copy

MOST_STORED_EDITS, MOST_EDIT_BYTES = 200, 4 * 2**20


class Details(msgspec.Struct):
    """What is stored beside the board of an edit or a start. Add fields with defaults; change none."""

    digest: str
    generation: str
    population: str
    placement: int
    is_drawn: bool
    is_drawing: bool
    fills_screen: bool
    is_greeting: bool = False
    is_by_hand: bool = False


class Past(msgspec.Struct):
    """A timeline, less its boards. Add fields with defaults; change none."""

    start: Details
    reaches_start: bool
    """Whether every edit from the start to the present is stored."""
    end: str
    samples: list[tuple[str, str]]


class BeforeHandout(msgspec.Struct):
    """The board that Undo brings back after a hand-out."""

    details: Details
    board: bytes


class StoredPlay(msgspec.Struct):
    """The `play` column, which lets an open page carry on after a restart. Add fields with defaults; change none."""

    game: str
    placement: int
    speed: float | None
    receipts: Receipts
    is_drawn: bool = False
    handout: int = 0
    fills_screen: bool = False
    template: Template | None = None
    past: Past | None = None
    before_handout: BeforeHandout | None = None
    is_greeting: bool = False
    is_by_hand: bool = False


class Packed(NamedTuple):
    details: Details
    data: bytes


class StoredCheckpoint(Checkpoint):
    """A checkpoint that stays packed until its board is wanted, so that a long timeline loads quickly."""

    def __init__(self, details: Details, data: bytes, quota: Quota, scene: Scene | None) -> None:
        if details.digest != _digest(data):
            raise RefusedError(codec.DAMAGED)
        self.packed, self.size, self._quota = Packed(details, data), len(data), quota
        self.generation, self.population = int(details.generation), int(details.population)
        self.presentation, self.is_drawing = _presentation(details, scene), details.is_drawing

    def board(self) -> Board:
        return codec.unpacked(self.packed.data, self._quota)


def restored(contents: Contents, quota: Quota, title: str = "", scene: Scene | None = None) -> LiveBoard:
    """A scene is not stored, so the board of a lesson's step is given its own again."""
    try:
        play = msgspec.json.decode(contents.play, type=StoredPlay)
        edits = [
            StoredCheckpoint(msgspec.json.decode(details, type=Details), data, quota, scene)
            for details, data in contents.edits.items()
        ]
    except (msgspec.DecodeError, TypeError):
        raise RefusedError(codec.DAMAGED) from None
    board = codec.unpacked(contents.board, quota)
    if title:
        board.about = board.about.named(title)
    live = LiveBoard(game := Game(InitialBoard(board)), None if title else play.template)
    game.resume(_presentation(play, scene), _timeline(board, play, contents.start, list(edits), scene))
    game.speed = play.speed
    if before := play.before_handout:
        game.history.resume_handout(StoredCheckpoint(before.details, before.board, quota, scene), game.last_edit)
    live.id, live.receipts, live.handout_number = play.game, play.receipts, play.handout
    return live


class Serializer:
    """Serializes one board, time after time. Each checkpoint of its timeline is packed only once.

    Its methods copy what is to be stored, on the board's thread. The functions that they return compress that, on any.
    """

    def __init__(self) -> None:
        self._packed: WeakKeyDictionary[Checkpoint, Packed] = WeakKeyDictionary()
        self._before_handout: WeakKeyDictionary[Checkpoint, BeforeHandout] = WeakKeyDictionary()

    def capture(self, live: LiveBoard) -> Callable[[], Contents]:
        game = live.game
        play = _play(live.id, game.presentation, game.speed)
        play.receipts, play.handout, play.template = dict(live.receipts), live.handout_number, live.template
        pack, before = self._capture(game.board, game.history.timeline, play), game.history.before_handout
        if not before:
            return pack
        if known := self._before_handout.get(before.checkpoint):
            play.before_handout = known
            return pack
        shown = (before.timeline.drawings or [before.checkpoint])[-1]
        (board := shown.board()).take_about(before.checkpoint.board())
        parts = codec.parts_of(board)

        def pack_both() -> Contents:
            packed = BeforeHandout(*_packed(shown, codec.packed(parts)))
            play.before_handout = self._before_handout[before.checkpoint] = packed
            return pack()

        return pack_both

    def capture_copy(self, live: LiveBoard, work: Work, language: Language = ENGLISH) -> Callable[[], Copy]:
        """The copy opens on the drawing. It is an ordinary board if it takes away a name that a person gave."""
        board, game = work.shown.board(), live.game
        about = work.about.shifted(board.shift[0] - work.shift[0], board.shift[1] - work.shift[1])
        about = game.step_words.translated(about, board.shift, language)
        is_named = bool(about.name) and "name" in about.edited
        if is_automatic := not (is_named and work.takes_name):
            about = replace(about, name=_copy_name(about.name, language), edited=about.edited - {"name"})
        board.about = about
        pack = self._capture(board, work.timeline, _play(live.id, work.shown.presentation, game.speed))
        earlier = work.timeline.drawings[:-1]
        # Each press of Random on a named board makes a copy, and those must not use up the room for named drawings.
        is_prunable = not is_named or (is_automatic and not (work.shown.is_drawing or about.annotations))

        def pack_copy() -> Copy:
            contents = pack()
            boards = [contents.board, *(packed.data for one in earlier if (packed := self._known(one)))]
            return Copy(contents, _digest(b"".join(boards)), is_automatic, is_prunable)

        return pack_copy

    def _capture(self, board: Board, timeline: Timeline, play: StoredPlay) -> Callable[[], Contents]:
        generation, parts, picture = board.generation, codec.parts_of(board), thumbnail(timeline.worth_showing(board))
        edits = self._edits_to_store(board, timeline)
        reaches_start = timeline.edits[0] is timeline.start and all(
            edit in edits for edit in timeline.edits[1 : timeline.edits_up_to(generation)]
        )
        known = {one: packed for one in (timeline.start, *edits) if (packed := self._known(one))}
        # A checkpoint of the present generation has the board's own cells, and shares its bytes.
        new = {
            one: None if one.generation == generation else codec.parts_of(one.board())
            for one in (timeline.start, *edits)
            if one not in known
        }

        def pack() -> Contents:
            data = codec.packed(parts)
            known.update({one: _packed(one, codec.packed(its) if its else data) for one, its in new.items()})
            self._packed = WeakKeyDictionary(known)
            start, samples = known[timeline.start], [(str(at), str(count)) for at, count in timeline.samples]
            play.past = Past(start.details, reaches_start, str(timeline.end), samples)
            stored = {_json(known[edit].details): known[edit].data for edit in edits}
            return Contents(parts.name, picture, _json(play), start.data, data, stored)

        return pack

    def _known(self, checkpoint: Checkpoint) -> Packed | None:
        return checkpoint.packed if isinstance(checkpoint, StoredCheckpoint) else self._packed.get(checkpoint)

    def _edits_to_store(self, board: Board, timeline: Timeline) -> set[Checkpoint]:
        """As many as the budget allows, with no gap: first from the present backwards, and then forwards."""
        count, (width, height) = timeline.edits_up_to(board.generation), board.size or (0, 0)
        edits = [*reversed(timeline.edits[:count]), *timeline.edits[count:]]
        chosen, spent = set[Checkpoint](), 0
        for edit in [one for one in edits if one is not timeline.start][:MOST_STORED_EDITS]:
            # An edit that is yet to be packed counts for the work of that, which grows with the board's area.
            packed = self._known(edit)
            spent += len(packed.data) if packed else max(edit.size, width * height // 64)
            if spent > MOST_EDIT_BYTES:
                break
            chosen.add(edit)
        return chosen


def _timeline(
    board: Board, play: StoredPlay, start_data: bytes, edits: list[Checkpoint], scene: Scene | None
) -> Timeline:
    """If no stored edit leads to the present board, the generations before it cannot be gone back to."""
    quota, past = board.engine.quota, play.past

    def frozen(one: Board) -> Checkpoint:
        checkpoint = Checkpoint(one, _presentation(play, scene))
        checkpoint.is_drawing = play.is_drawn
        return checkpoint

    start = (
        StoredCheckpoint(past.start, start_data, quota, scene) if past else frozen(codec.unpacked(start_data, quota))
    )
    edits = sorted(edits, key=lambda edit: edit.generation)
    if (past and past.reaches_start) or start.generation == board.generation:
        edits.insert(0, start)
    elif not edits or edits[0].generation > board.generation:
        edits.insert(0, frozen(board))
    if not past:
        return replace(Timeline.starting_at(edits[0]), start=start)
    return Timeline(start, tuple(edits), int(past.end), tuple((int(at), int(count)) for at, count in past.samples))


def _play(game: str, presentation: Presentation, speed: float | None) -> StoredPlay:
    return StoredPlay(
        game,
        presentation.placement,
        speed,
        {},
        presentation.is_drawn,
        fills_screen=presentation.fills_screen,
        is_greeting=presentation.is_greeting,
        is_by_hand=presentation.is_by_hand,
    )


def _presentation(stored: StoredPlay | Details, scene: Scene | None) -> Presentation:
    return Presentation(
        stored.placement,
        scene,
        is_drawn=stored.is_drawn,
        fills_screen=stored.fills_screen,
        is_greeting=stored.is_greeting,
        is_by_hand=stored.is_by_hand,
    )


def _packed(checkpoint: Checkpoint, data: bytes) -> Packed:
    shown, counts = checkpoint.presentation, (str(checkpoint.generation), str(checkpoint.population))
    details = Details(
        _digest(data),
        *counts,
        shown.placement,
        shown.is_drawn,
        checkpoint.is_drawing,
        shown.fills_screen,
        shown.is_greeting,
        shown.is_by_hand,
    )
    return Packed(details, data)


def _copy_name(name: str, language: Language) -> str:
    plain, on_board = say_in("name of a board", "Drawing"), say_in("name of a board", "Drawing on {name}", name=name)
    if name in (str(plain), language.words(plain)) or language.name_within(name, on_board):
        return name
    return language.words(on_board if name else plain)[:MAX_TITLE_CHARACTERS]


def _digest(data: bytes) -> str:
    return blake2b(data, digest_size=12).hexdigest()


def _json(value: StoredPlay | Details) -> str:
    return msgspec.json.encode(value).decode()
