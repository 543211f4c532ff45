"""Commands that edit a board, each as one step of Undo; and Undo and Redo."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

import numpy as np
from msgspec import Meta

from lifeboard.board import Board
from lifeboard.errors import RefusedError
from lifeboard.life.edges import PLAIN_EDGES, Edges
from lifeboard.life.geometry import Rect
from lifeboard.life.rules.facing import Turn
from lifeboard.life.selection import pieces_of
from lifeboard.message import say, say_in
from lifeboard.rooms.commands.base import AnyRoom, Context, GameCommand, Page, ReplacingCommand, command
from lifeboard.rooms.game import strokes
from lifeboard.rooms.game.cell_edits import emptied, filled, painted, placed, with_shape
from lifeboard.rooms.game.game import Game, Work
from lifeboard.rooms.game.history import Moment
from lifeboard.rooms.game.moving import Lifted, advanced, lift, moved
from lifeboard.rooms.game.timeline import Presentation
from lifeboard.rooms.protocol.fields import (
    Area,
    Coordinate,
    Density,
    GuestNumber,
    Id,
    LiveState,
    Offset,
    Population,
    Selection,
    Serial,
)
from lifeboard.rooms.stroke_dedup import draw_once

LIGHT_STROKE_CELLS = 256
DEFAULT_RANDOM_AREA = Rect(0, 0, 96, 54)


@command("draw")
class Paint(GameCommand):
    """One stroke. Its `cells` are offsets from (x, y)."""

    is_rate_limited = True
    x: Coordinate
    y: Coordinate
    cells: Annotated[list[tuple[Offset, Offset]], Meta(min_length=1, max_length=strokes.MAX_STROKE_CELLS)]
    alive: bool
    states: LiveState | Annotated[list[LiveState], Meta(max_length=strokes.MAX_STROKE_CELLS)] = 1
    """If `alive`, the state of all the cells, or of each."""
    placement: Id | None = None
    """The placement of the frame that it was drawn on. If the cells have moved since, the stroke is refused."""
    serial: Serial | None = None
    """With this the stroke is drawn once, however often it is sent."""
    team: Id | None = None
    """The team that it was drawn for. For a guest on the shared board, the server sets this itself."""
    is_stamp: bool = False
    """Whether the cells were stamped or pasted, and so can set no record."""

    def run(self, room: AnyRoom, page: Page, now: float) -> None:
        if self.team and page.seat.guest:
            page.seat.guest.keeps_team = True
        self.team = page.seat.team
        super().run(room, page, now)

    @property
    def is_light(self) -> bool:
        return len(self.cells) <= LIGHT_STROKE_CELLS

    def change(self, game: Game, context: Context) -> None:
        author = context.viewer.author
        if not self.serial:
            return self._paint(game, author)
        page_name, number = self.serial
        sender = f"{author}\n{page_name}" if context.viewer.is_guest else page_name
        return draw_once(context.live.receipts, sender, number, lambda: self._paint(game, author))

    def _paint(self, game: Game, author: int) -> None:
        if isinstance(self.states, list) and len(self.states) != len(self.cells):
            raise RefusedError(say("A stroke needs one state, or one for each of its cells."))
        if self.placement not in (None, game.presentation.placement):
            raise RefusedError(say("That stroke was not drawn: the board was replaced or resized before it arrived."))
        cells = placed(game.board, self.cells, int(self.x), int(self.y))
        drawn = strokes.with_stroke(game.presentation.strokes, author, game.board, cells)
        states = np.array(self.states, np.uint8) if isinstance(self.states, list) else self.states
        if self.team and game.board.rule.has_teams:
            states = self.team
        is_by_hand = game.presentation.is_by_hand or not game.board.population
        is_by_hand &= author == strokes.HOST and not self.is_stamp
        presentation = replace(game.presentation, is_drawn=True, strokes=drawn, is_by_hand=is_by_hand)
        _draw(game, lambda board: painted(board, cells, states if self.alive else 0), presentation, author)


@command("edit")
class Fill(ReplacingCommand):
    """Fill a selection at random. With a density of 0, this deletes it."""

    selection: Selection
    density: Density

    def drops(self, game: Game, work: Work) -> bool:
        board, shown = game.board, work.shown
        is_on_show = work.has_own_cells and shown.generation == board.generation and shown.population > 1
        return bool(is_on_show and not self.density and board.bounds and self.selection.rect.holds(board.bounds))

    def change(self, game: Game, context: Context) -> None:
        def fill(board: Board) -> Board | None:
            population, board = board.population, filled(board, self.selection.rect, self.density, game.random)
            return board if self.density or board.population != population else None

        presentation = _drawn_over(game, self.selection.rect)
        _draw(game, fill, replace(presentation, is_by_hand=False) if self.density else presentation)


class SelectionCommand(GameCommand, kw_only=True):
    """Changes the cells of a selection. They stay apart from the rest until the next other change."""

    selection: Selection
    again: bool = False
    """Whether to change just the cells that are still lifted, and not the others that are now in the selection."""

    def change(self, game: Game, context: Context) -> None:
        lifted = game.lifted if self.again else None

        def change(board: Board) -> Board | None:
            nonlocal lifted
            board, before = lift(board, self.selection.rect, lifted)
            lifted = self.changed(board, before)
            lifted.put_on(board)
            return None if lifted.has_same_cells(before, board) else board

        is_a_step = game.edit(change, _drawn_over(game, self.selection.rect))
        game.lifted, game.selection = lifted, lifted.rect if lifted else None
        if is_a_step and lifted:
            game.history.mark_move(self.selection.rect, lifted.rect)

    @abstractmethod
    def changed(self, board: Board, lifted: Lifted) -> Lifted: ...


@command("edit")
class Move(SelectionCommand):
    """Move a selection's corner to (x, y), and perhaps turn it."""

    x: Coordinate
    y: Coordinate
    turn: Turn = "none"

    def changed(self, board: Board, lifted: Lifted) -> Lifted:
        return moved(lifted, int(self.x), int(self.y), self.turn, board.rule)


@command("edit")
class Advance(SelectionCommand):
    """Run only a selection's cells for one generation. The board's generation stays as it is."""

    def changed(self, board: Board, lifted: Lifted) -> Lifted:
        return advanced(lifted, board)


@command("edit")
class Clear(ReplacingCommand):
    """Remove all the cells, labels and arrows. A name, author or notes that a user wrote stay."""

    def drops(self, game: Game, work: Work) -> bool:
        return work.has_own_cells or "annotations" in work.about.edited

    def change(self, game: Game, context: Context) -> None:
        def blank(board: Board) -> Board | None:
            about, cleared = board.about.for_new_cells(), emptied(board)
            cleared.about = replace(about, annotations=(), edited=about.edited - {"annotations"})
            timeline = game.history.timeline
            was_blank = not any(edit.population for edit in (timeline.start, *timeline.edits))
            return None if was_blank and not timeline.end and cleared.about == board.about else cleared

        game.edit(blank, _undrawn(game), starts_anew=True)
        game.stop()


@command("edit")
class Random(ReplacingCommand):
    density: Density
    area: Area | None = None
    """Where to put the cells on the plane. A board with edges is filled whole."""

    def drops(self, game: Game, work: Work) -> bool:
        return work.has_own_cells

    def change(self, game: Game, context: Context) -> None:
        def soup(board: Board) -> Board:
            area = Rect(0, 0, *board.size) if board.size else self.area.rect if self.area else DEFAULT_RANDOM_AREA
            changed = filled(emptied(board), area, self.density, game.random)
            changed.about = board.about.for_new_cells(
                context.viewer.language.words(say_in("name of a board", "Random soup"))
            )
            return changed

        game.edit(soup, replace(_undrawn(game), scene=None), starts_anew=True)


@command("edit")
class Reshape(GameCommand):
    edges: Edges
    size: tuple[int, int] | None = None
    cut: bool | Population = False
    """Whether live cells may be cut off, or how many may."""

    def change(self, game: Game, context: Context) -> None:
        def reshape(board: Board) -> Board | None:
            changed = with_shape(board, self.edges, self.size, board.population if self.cut is True else int(self.cut))
            return None if changed is board else changed

        presentation = replace(game.presentation, strokes=())
        if presentation.fills_screen and self.edges not in PLAIN_EDGES:  # The arrows on its sides need a margin.
            presentation = replace(presentation, placement=game.new_id(), fills_screen=False)
        game.edit(reshape, presentation)


@command("edit")
class TakeBack(GameCommand):
    """Remove one guest's strokes of the current generation, or just the last of them."""

    is_rate_limited = True
    guest: GuestNumber
    last: bool = False

    def change(self, game: Game, context: Context) -> None:
        board = game.board.copy()
        left = strokes.taken_back(game.presentation.strokes, self.guest, self.last, board)
        game.edit(
            lambda _: board, replace(game.presentation, strokes=left, is_by_hand=False), author=context.viewer.author
        )
        if game.seek:
            game.stop()


@command("draw")
class Undo(GameCommand):
    """From a guest on the shared board, this takes back only their own last stroke."""

    def run(self, room: AnyRoom, page: Page, now: float) -> None:
        if "edit" not in page.seat.rights and page.seat.guest:
            TakeBack(page.seat.guest.number, last=True, id=self.id).run(room, page, now)
        else:
            super().run(room, page, now)

    def change(self, game: Game, context: Context) -> None:
        _return_to(game, *game.history.undo())


@command("edit")
class Redo(GameCommand):
    def change(self, game: Game, context: Context) -> None:
        _return_to(game, *game.history.redo())


def _return_to(game: Game, board: Board, moment: Moment) -> None:
    game.show(board, moment.checkpoint.presentation, moment.checkpoint)
    game.selection = moment.selection
    game.stop()


def _undrawn(game: Game) -> Presentation:
    return replace(game.presentation, is_drawn=False, is_greeting=False, is_by_hand=False, strokes=())


def _draw(
    game: Game, change: Callable[[Board], Board | None], presentation: Presentation, author: int = strokes.HOST
) -> None:
    """On a board that has died out, a host's drawing is a new start, so that Reset comes back to it."""

    def from_zero(board: Board) -> Board | None:
        if drawn := change(board):
            drawn.generation = 0
        return drawn

    if author == strokes.HOST and not game.board.population and game.board.generation > game.last_edit.generation:
        game.edit(from_zero, replace(presentation, strokes=()), starts_anew=True)
    else:
        game.edit(change, presentation, author=author)


def _drawn_over(game: Game, rect: Rect) -> Presentation:
    covered = game.presentation.strokes
    for piece, _ in pieces_of(game.board.engine, rect):
        covered = strokes.with_area(covered, game.board, piece)
    return replace(game.presentation, is_drawn=True, strokes=covered)
