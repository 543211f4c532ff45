"""News beside the frames: who is in the room, for its hosts; and where the host looks and points, for everyone.

Only the latest of each is sent, at a rate that falls as the room fills, and not to a page that is behind.
"""

from collections.abc import Callable, Collection

import gevent
import msgspec

from lifeboard.rooms.commands.base import Lead
from lifeboard.web.sessions.board_session import BoardSession
from lifeboard.web.sessions.page_connection import PageConnection

MOST_A_SECOND, MOST_MESSAGES_A_SECOND = 30, 1500


class PresenceBroadcaster:
    def __init__(self, visits: Collection[PageConnection], people: Callable[[], object]) -> None:
        self._visits, self._people = visits, people
        self._leader: PageConnection | None = None
        self._led: BoardSession | None = None
        self._lead: dict[str, object] = {}
        self._calls = 0
        self._has_people = self._has_news = self._is_running = False

    def take_lead(self, visit: PageConnection, lead: Lead) -> None:
        if not lead.claims and self._leader not in (None, visit) and self._led is visit.desk:
            return
        self._leader, self._led, self._calls = visit, visit.desk, self._calls + lead.recall
        view = msgspec.to_builtins(lead.view)
        self._lead = {"placement": lead.placement, "view": view, "pointer": lead.pointer, "calls": self._calls}
        self._wake()

    def note_people(self) -> None:
        if self._leader and self._leader.desk is not self._led:
            self._leader, self._lead = None, self._lead | {"pointer": None}
        self._has_people = True
        self._wake()

    def tell_hosts(self) -> None:
        hosts, self._has_people = [visit for visit in self._visits if visit.is_host], False
        people = self._people() if hosts else None
        for visit in hosts:
            if visit.is_behind():
                self._has_people = True
            else:
                visit.tell("people", people)

    def _wake(self) -> None:
        self._has_news = True
        if not self._is_running:
            self._is_running = True
            gevent.spawn(self._run)

    def _run(self) -> None:
        while self._has_news:
            if self._has_people:
                self.tell_hosts()
            self._has_news = self._has_people
            for visit in self._visits:
                if visit.desk is self._led and visit is not self._leader:
                    if visit.is_behind():
                        self._has_news = True
                    else:
                        visit.tell("lead", self._lead)
            gevent.sleep(max(1 / MOST_A_SECOND, len(self._visits) / MOST_MESSAGES_A_SECOND))
        self._is_running = False
