"""The greenlet that owns one board. It queues pages' events, has a turn taken, and sends the frames and replies."""

import logging
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import gevent
from gevent.event import Event
from gevent.queue import Queue

from lifeboard.errors import RefusedError, cause_of
from lifeboard.languages import ENGLISH, Language
from lifeboard.life.quota import Quota
from lifeboard.message import in_turn, say
from lifeboard.rooms.commands.base import BoardCommand
from lifeboard.rooms.game.game import Game
from lifeboard.rooms.game.initial_boards import default_board
from lifeboard.rooms.game.strokes import HOST
from lifeboard.rooms.live_board import LiveBoard
from lifeboard.rooms.protocol.messages import Reply
from lifeboard.rooms.runner import Acknowledged, GameRunner, Joined, Left, PageEvent, Turn
from lifeboard.store.database import StoreError
from lifeboard.web.runtime.scheduler import WorkScheduler
from lifeboard.web.runtime.workers import Result, result_of

MAX_WAITING_COMMANDS = 500
EVENTS_A_TURN, GUESTS_EVENTS_A_TURN = 32, 8
FEW_FRAMES = 40
LONGEST_SHARED_WAIT_SECONDS = 0.2
CLOSED = say("This board has been closed.")
FAULT = say("Lifeboard hit a fault of its own, and paused this board. The terminal that runs it has the details.")

Send = Callable[[bytes | Reply], None]
BuildBoard = Callable[[Quota], LiveBoard]
Loader = Callable[[], BuildBoard]
"""Called on the event loop, where it may wait for the store. What it returns builds the board, on a thread."""


class GameLoop:
    """Call its methods from greenlets only. The board is loaded when it is first needed."""

    def __init__(self, loader: Loader, scheduler: WorkScheduler, quota: Quota) -> None:
        self.quota, self.scheduler = quota, scheduler
        self.failed_to_load = False
        """If loading failed, the board here is a default one, which must not be saved over the real one."""
        self.on_change: Callable[[Turn], None] = lambda turn: None
        self._loader = loader
        self._runner: GameRunner | None = None
        self._pages: dict[str, Send] = {}
        self._guests: set[str] = set()
        self._events: list[tuple[str, PageEvent]] = []
        self._guests_events: list[tuple[str, PageEvent]] = []
        """Guests have a queue of their own, so that the host never waits behind a class."""
        self._waiting: Counter[str] = Counter()
        self._acks: dict[str, int] = {}
        self._calls: list[tuple[Callable[[GameRunner], Any], Queue[Any]]] = []
        self._is_in_turn = False
        self._turn, self._woken = Turn(), Event()
        self._greenlet = gevent.spawn(self._run)

    @property
    def is_idle(self) -> bool:
        return not (self._pages or self._events or self._guests_events or self._calls or self._is_in_turn)

    @property
    def version(self) -> tuple[str, int] | None:
        """The board's id and revision, once it is loaded."""
        return (self._runner.live.id, self._runner.revision) if self._runner else None

    def join(self, page: str, author: int, send: Send, language: Language = ENGLISH) -> None:
        self._pages[page] = send
        if author != HOST:
            self._guests.add(page)
        self._post(page, Joined(author, language))

    def leave(self, page: str) -> None:
        del self._pages[page]
        self._acks.pop(page, None)
        self._post(page, Left())
        self._guests.discard(page)

    def queue(self, page: str, command: BoardCommand) -> None:
        if self._waiting[page] >= MAX_WAITING_COMMANDS:
            raise RefusedError(say("Commands are coming faster than the board can take them."))
        self._post(page, command)

    def acknowledge(self, page: str, count: int) -> None:
        self._acks[page] = count
        if self._turn.wants_acks:
            self._woken.set()

    def read(self, read: Callable[[LiveBoard], Result]) -> Result:
        """Call `read` between two turns, and wait for its result. It must not change the board."""
        return self._call(lambda runner: read(runner.live))

    def read_briefly(self, read: Callable[[LiveBoard], Result]) -> Result:
        """Like `read`, for work that is brief on a small board. If it can, it calls `read` at once, on this thread."""
        is_free = not (self._is_in_turn or self._calls) and self.scheduler.allows_light_turns
        return read(self._runner.live) if is_free and self._runner and self._runner.is_light(()) else self.read(read)

    def update(self, change: Callable[[LiveBoard], Result]) -> Result:
        """Call `change` between two turns, and wait for it. Pages are then sent a new frame."""
        return self._call(lambda runner: runner.update(change))

    def close(self) -> None:
        self._greenlet.kill(block=False)
        self._greenlet.rawlink(self._release)

    def _call(self, work: Callable[[GameRunner], Result]) -> Result:
        if self._greenlet.dead:
            raise RefusedError(CLOSED)
        answer: Queue[tuple[Result] | Exception] = Queue()
        self._calls.append((work, answer))
        self._woken.set()
        return result_of(answer.get())

    def _release(self, _greenlet: object) -> None:
        """The board counts against the limits on memory until it is dropped, so that cannot wait for the collector."""
        self._runner, self._turn = None, Turn()
        for _, answer in self._calls:
            answer.put(RefusedError(CLOSED))

    def _post(self, page: str, event: PageEvent) -> None:
        (self._guests_events if page in self._guests else self._events).append((page, event))
        self._waiting[page] += 1
        self._woken.set()

    def _run(self) -> None:
        with suppress(gevent.GreenletExit):  # gevent would keep its traceback, and that would keep the board.
            while True:
                if not (self._events or self._guests_events or (self._acks and self._turn.wants_acks)):
                    self._wait()
                self._woken.clear()
                for _ in range(len(self._calls)):
                    self._answer(*self._calls[0])
                    del self._calls[0]
                was_light = self._take_turn()
                # Yield, so that its messages are written before the next turn. After a host's light turn with little
                # to write, go straight to the timed wait: gevent serves timers ahead of its queue, which may be long.
                has_more = self._events or self._guests_events or len(self._turn.frames) > FEW_FRAMES
                if has_more or self.quota.guest or not was_light:
                    gevent.sleep(0)

    def _wait(self) -> None:
        """Wait until this board has a turn to take."""
        if (wake_at := self._turn.wake_at) is None:
            self._woken.wait()
        elif self._can_share_timer():
            self.scheduler.guests_timer.call_until(self._woken, self._take_shared_turn, wake_at)
        else:
            self._woken.wait(max(0, wake_at - time.perf_counter()))

    def _can_share_timer(self) -> bool:
        """Whether this is a guest's board whose next turn is soon, and will wait for nothing."""
        guest, wake_at = self.quota.guest, self._turn.wake_at
        if not guest or wake_at is None or wake_at > time.perf_counter() + LONGEST_SHARED_WAIT_SECONDS:
            return False
        return bool(self._runner and self._runner.is_light(()) and self.scheduler.runs_light_turn_at_once(guest))

    def _take_shared_turn(self) -> float | None:
        """The shared timer calls this while the loop's own greenlet waits."""
        if not self._woken.is_set() and self._can_share_timer():
            self._take_turn()
            if (wake_at := self._turn.wake_at) and wake_at < time.perf_counter() + LONGEST_SHARED_WAIT_SECONDS:
                return wake_at
        self._woken.set()
        return None

    def _answer(self, work: Callable[[GameRunner], Any], answer: "Queue[Any]") -> None:
        try:
            runner = self._loaded()
            answer.put((self.scheduler.run_turn(lambda: work(runner), self.quota),))
        except Exception as error:
            answer.put(error)

    def _take_turn(self) -> bool:
        """Returns whether it was light."""
        events = self._events[:EVENTS_A_TURN] + self._guests_events[:GUESTS_EVENTS_A_TURN]
        del self._events[:EVENTS_A_TURN], self._guests_events[:GUESTS_EVENTS_A_TURN]
        if events:
            self._waiting -= Counter(page for page, _ in events)
        acks = [(page, Acknowledged(count)) for page, count in self._acks.items()]
        self._acks, self._is_in_turn, is_light = {}, True, False
        try:
            runner = self._loaded()
            is_light = runner.is_light(events)
            self._turn = self.scheduler.run_turn(
                lambda: runner.turn([*events, *acks], time.perf_counter()), self.quota, is_light
            )
        except Exception as error:
            self._turn = self._failed(error)
        self._is_in_turn = False
        if self._turn.was_commanded or self._turn.has_advanced:
            self.on_change(self._turn)
        for messages in self._turn.frames, self._turn.replies:
            for page, message in messages:
                if send := self._pages.get(page):
                    send(message)
        return is_light

    def _loaded(self) -> GameRunner:
        if self._runner is None:
            try:
                build = self._loader()
                live = self.scheduler.run_turn(lambda: build(self.quota), self.quota)
            except (RefusedError, StoreError) as error:
                live = self.scheduler.run_turn(lambda: LiveBoard(Game(default_board(self.quota))), self.quota)
                live.game.stop(in_turn([say("That board could not be opened."), cause_of(error)]))
                self.failed_to_load = True
            self._runner = GameRunner(live, self.scheduler.rule_folder.find)
        return self._runner

    def _failed(self, error: Exception) -> Turn:
        """Only this board stops. Its pages must join again, since their events may have been half applied."""
        logging.getLogger(__name__).error("A room's turn failed.", exc_info=error)
        if self._runner:
            self._runner.update(lambda live: live.game.stop(FAULT))
        reply = Reply(None, error=error.message if isinstance(error, RefusedError) else FAULT, rejoin=True)
        # It counts as commanded, so that edits from before the fault are still saved.
        return Turn([(page, reply) for page in self._pages], was_commanded=self._runner is not None)
