"""Tells a room's hosts who is in it, and tells everyone where the leading host is looking and pointing.

Only the latest of each is sent, at a rate that falls as the room fills, and not to a page that is behind.
"""

import time
from collections.abc import Callable, Collection

import gevent
from msgspec.structs import replace

from lifeboard.rooms.protocol.messages import Event, HostView
from lifeboard.web.sessions.board_session import BoardSession
from lifeboard.web.sessions.page_connection import PageConnection

MOST_A_SECOND, MOST_MESSAGES_A_SECOND = 30, 1500
PEOPLE_SECONDS = 0.2
"""The least time between two lists of people. Each takes a look at every student's work."""


class PresenceBroadcaster:
    def __init__(self, pages: Collection[PageConnection], news: Callable[[PageConnection], list[Event]]) -> None:
        """`news` gives what a host's page should know of the guests."""
        self._pages, self._news = pages, news
        self._leader: PageConnection | None = None
        self._leader_board: BoardSession | None = None
        self._view = HostView(0, None, None, calls=0)
        self._people_changed = self._has_work = self._is_running = False
        self._people_due = 0.0

    def share_view(self, page: PageConnection, view: HostView, claims: bool) -> None:
        if claims or self._leader in (None, page) or self._leader_board is not page.board:
            self._leader, self._leader_board = page, page.board
            self._view = replace(view, calls=self._view.calls + view.calls)
            self._wake()

    def note_people_change(self) -> None:
        if self._leader and self._leader.board is not self._leader_board:
            self._leader, self._view = None, replace(self._view, pointer=None)
        self._people_changed = True
        self._wake()

    def send_people(self) -> None:
        hosts = [page for page in self._pages if page.seat.is_host]
        self._people_changed = False in [_send(event, [page]) for page in hosts for event in self._news(page)]

    def _wake(self) -> None:
        self._has_work = True
        if not self._is_running:
            self._is_running = True
            gevent.spawn(self._run)

    def _run(self) -> None:
        while self._has_work:
            if self._people_changed and time.perf_counter() >= self._people_due:
                self._people_due = time.perf_counter() + PEOPLE_SECONDS
                self.send_people()
            followers = [page for page in self._pages if page.board is self._leader_board and page is not self._leader]
            self._has_work = not _send(self._view, followers) or self._people_changed
            gevent.sleep(max(1 / MOST_A_SECOND, len(self._pages) / MOST_MESSAGES_A_SECOND))
        self._is_running = False


def _send(event: Event, pages: list[PageConnection]) -> bool:
    """Returns whether all of the pages could take it."""
    ready = [page for page in pages if not page.socket.is_behind()]
    for page in ready:
        page.send_if_new(event)
    return len(ready) == len(pages)
