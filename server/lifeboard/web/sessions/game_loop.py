"""The greenlet that owns one game: it gathers what pages say, has the crew take the turn, and sends the outcome."""

import logging
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

import gevent
from gevent.event import AsyncResult
from gevent.event import Event as Flag

from lifeboard.errors import PatternError
from lifeboard.life.limits import SHARE, Share
from lifeboard.rooms.game.game import Game
from lifeboard.rooms.game.initial_boards import new_game, usual_opening
from lifeboard.rooms.game.strokes import HOST
from lifeboard.rooms.runner import Acknowledged, Event, GameRunner, Joined, Left, Turn
from lifeboard.store.database import StoreError
from lifeboard.web.runtime.scheduler import WorkScheduler
from lifeboard.web.runtime.workers import Result

MAX_WAITING_COMMANDS = 500
EVENTS_A_TURN, GUESTS_EVENTS_A_TURN = 32, 8
FEW_FRAMES = 40
CLOSED = "This board has been closed."
FAULT = "Lifeboard hit a fault of its own, and paused this board. The terminal that runs it has the details."

Emit = Callable[[str, object], None]
Prepare = Callable[[], Callable[[], Game]]
"""Called on the event loop, where it may wait for the store. What it returns is called on a thread."""

log = logging.getLogger(__name__)


class GameLoop:
    """Call its methods from greenlets only. The game itself is made at the first turn, off the event loop."""

    def __init__(self, prepare: Prepare, crew: WorkScheduler, share: Share | None = None) -> None:
        self.share = share
        """That of the guest whose board this is."""
        self.is_stand_in = False
        """Whether the game could not be made, so that the one here must not be saved in its place."""
        self.on_change: Callable[[Turn], None] = lambda turn: None
        self._prepare, self.crew = prepare, crew
        self._pages: dict[str, Emit] = {}
        self._showing: GameRunner | None = None
        self._guests: set[str] = set()
        self._events: list[tuple[str, Event]] = []
        self._guests_events: list[tuple[str, Event]] = []
        """Apart, so that the host never waits behind a class."""
        self._waiting: Counter[str] = Counter()
        self._acks: dict[str, int] = {}
        self._calls: list[tuple[Callable[[Game], Any], AsyncResult[Any]]] = []
        self._turn, self._woken = Turn(), Flag()
        self._greenlet = gevent.spawn(self._run)

    @property
    def is_idle(self) -> bool:
        return not (self._pages or self._events or self._guests_events or self._calls)

    @property
    def version(self) -> tuple[str, int] | None:
        """The game's id and revision, once there is one."""
        return (self._showing.game.id, self._showing.game.revision) if self._showing else None

    def join(self, page: str, author: int, emit: Emit) -> None:
        self._pages[page] = emit
        if author != HOST:
            self._guests.add(page)
        self._post(page, Joined(author))

    def leave(self, page: str) -> None:
        del self._pages[page]
        self._acks.pop(page, None)
        self._post(page, Left())
        self._guests.discard(page)

    def send(self, page: str, event: Event) -> None:
        if self._waiting[page] >= MAX_WAITING_COMMANDS:
            raise PatternError("Commands are coming faster than the board can take them.")
        self._post(page, event)

    def acknowledge(self, page: str, count: int) -> None:
        self._acks[page] = count
        if self._turn.wants_acks:
            self._woken.set()

    def call(self, work: Callable[[Game], Result]) -> Result:
        """Run `work` on the game between two turns, and wait for it."""
        if self._greenlet.dead:
            raise PatternError(CLOSED)
        answer: AsyncResult[Any] = AsyncResult()
        self._calls.append((work, answer))
        self._woken.set()
        return cast(Result, answer.get())

    def close(self) -> None:
        self._greenlet.kill(block=False)
        self._greenlet.rawlink(self._let_go)

    def _let_go(self, _greenlet: object) -> None:
        """At once: a game left in a cycle would hold its memory until a full collection, and those are rare."""
        if self._showing:
            self._showing.game.kept.detour = None
        self._showing, self._turn = None, Turn()
        for _, answer in self._calls:
            answer.set_exception(PatternError(CLOSED))

    def _post(self, page: str, event: Event) -> None:
        (self._guests_events if page in self._guests else self._events).append((page, event))
        self._waiting[page] += 1
        self._woken.set()

    def _run(self) -> None:
        with suppress(gevent.GreenletExit):  # Or its traceback would be kept, and the game with that.
            self._take_turns()

    def _take_turns(self) -> None:
        while True:
            wake_at = self._turn.wake_at
            if not (self._events or self._guests_events or (self._acks and self._turn.wants_acks)):
                self._woken.wait(None if wake_at is None else max(0, wake_at - time.perf_counter()))
            self._woken.clear()
            for _ in range(len(self._calls)):
                self._answer(*self._calls[0])
                del self._calls[0]
            self._take_turn()

    def _answer(self, work: Callable[[Game], Any], answer: "AsyncResult[Any]") -> None:
        try:
            showing = self._opened()
            answer.set(self._work(lambda: work(showing.game)))
        except Exception as error:
            answer.set_exception(error)

    def _take_turn(self) -> None:
        events = self._events[:EVENTS_A_TURN] + self._guests_events[:GUESTS_EVENTS_A_TURN]
        del self._events[:EVENTS_A_TURN], self._guests_events[:GUESTS_EVENTS_A_TURN]
        self._waiting -= Counter(page for page, _ in events)
        acks = [(page, Acknowledged(count)) for page, count in self._acks.items()]
        self._acks, is_light = {}, False
        try:
            showing = self._opened()
            is_light = showing.is_light(events)
            self._turn = self._work(lambda: showing.turn([*events, *acks], time.perf_counter()), is_light)
        except Exception as error:
            self._turn = self._failed(error)
        if self._turn.was_commanded or self._turn.has_advanced:
            self.on_change(self._turn)
        for event, messages in ("frame", self._turn.frames), ("reply", self._turn.replies):
            for page, message in messages:
                if emit := self._pages.get(page):
                    emit(event, message)
        # Let those be written before the next turn. But a host's light board, with little to write, goes straight on to
        # wait for its beat: a timer is served ahead of the loop's queue, however long other rooms have made that.
        has_more = self._events or self._guests_events or len(self._turn.frames) > FEW_FRAMES
        if has_more or self.share or not is_light:
            gevent.sleep(0)

    def _work(self, work: Callable[[], Result], is_light: bool = False) -> Result:
        SHARE.set(self.share)
        return self.crew.turn(work, is_light)

    def _opened(self) -> GameRunner:
        if self._showing is None:
            try:
                game = self._work(self._prepare())
            except (PatternError, StoreError) as error:
                game, self.is_stand_in = self._work(lambda: new_game(usual_opening())), True
                game.stop(f"That board could not be opened. {error}")
            self._showing = GameRunner(game)
        return self._showing

    def _failed(self, error: Exception) -> Turn:
        """Only this game stops. Its pages are sent away to join again, since their events may be half taken."""
        log.error("A room's turn failed.", exc_info=error)
        if self._showing:
            self._showing.game.stop(FAULT)
        text = str(error) if isinstance(error, PatternError) else FAULT
        turn = Turn(was_commanded=self._showing is not None)  # Edits from before the fault must still be saved.
        turn.replies = [(page, {"id": None, "error": text, "rejoin": True}) for page in self._pages]
        return turn
