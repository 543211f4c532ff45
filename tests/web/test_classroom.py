"""A room with guests, over real sockets and HTTP."""

import json
import re
import sqlite3
from contextlib import ExitStack, closing

import pytest

from lifeboard import loads
from lifeboard.web.access.codes import owner_of
from tests.browser.page import eventually
from tests.support.oracle import live
from tests.support.wire import Client, Server, new_cookie
from tests.web.test_saving import dot

HOSTS_ROUTES = [("share", ""), ("listen", ""), ("stop-listening", ""), ("wall", None), ("qr.svg", None)]
EDITORS_ROUTES = [("open", "o!"), ("open/block", ""), ("clips", "o!"), ("clips/block", None), ("link", None)]
EDITORS_ROUTES += [("export/rle", None), ("formats", None), ("populations", None)]
EDITORS_ROUTES += [("selection?x=0&y=0&width=9&height=9", None)]


class Lesson(ExitStack):
    def __init__(self, server, code=None):
        super().__init__()
        self.server, self.code = server, code or server.new_room()
        self.host = self.enter_context(Client(server, self.code))

    def join(self, cookie=None):
        return self.enter_context(Client(self.server, self.code, cookie or new_cookie()))

    def request(self, page, path, body=None):
        return self.server.request(f"/api/rooms/{self.code}/{path}", body, Cookie=page.cookie)

    def arrange(self, *pages, kind="arrange", **fields):
        """Give an order as the host, and let each page hear of it."""
        self.host.emit("command", {"type": kind, **fields})
        for page in self.host, *pages:
            settle(page)


def settle(page):
    """Its newest frame, once all that was sent to it before has come. A move drops a question, so ask until heard."""
    view = {"x": "0", "y": "0", "width": 200, "height": 200}
    while True:
        sitting, page.next_id = page.seat["sitting"], page.next_id + 1
        page.emit("command", {"type": "watch", "view": view, "id": page.next_id})

        def reply():
            return next((reply for reply in page.replies if reply["id"] == page.next_id), None)

        page.until(lambda sitting=sitting: reply() or page.seat["sitting"] != sitting)
        if page.seat["sitting"] == sitting:
            page.until(lambda: page.frames and page.frames[-1]["revision"] >= reply().get("revision", 0))
            return page.frames[-1]


@pytest.fixture
def lesson(server):
    with Lesson(server) as lesson:
        yield lesson


def test_anyone_else_is_a_guest_who_watches_and_hears_no_secret(lesson):
    guest, host = lesson.join(), lesson.host
    assert (guest.seat["rights"], bool(re.fullmatch(r"\w+ \w+", guest.seat["name"]))) == ([], True)
    for kind, fields in ("play", {}), ("clear", {}), ("paint", dot(0)), ("arrange", {"guests_draw": True}):
        assert guest.ask(kind, **fields)["error"]
    for path, body in HOSTS_ROUTES + EDITORS_ROUTES:
        assert (path, lesson.request(guest, path, body).status) == (path, 403)
    shown = host.ask("step")
    assert (shown["generation"], settle(guest)["cells"]) == ("1", shown["cells"])
    page = lesson.server.request(f"/r/{lesson.code}", Cookie=guest.cookie).body.decode()
    told = "".join([page, *guest.heard, *host.heard, str(guest.frames)])
    secrets = [one.cookie.partition("=")[2] for one in (host, guest)]
    assert [text for text in (*secrets, *map(owner_of, secrets)) if text in told] == []
    assert (guest.people, json.loads(lesson.server.request("/api/boards", Cookie=guest.cookie).body)) == ({}, [])


def test_drawing_the_pen_and_undo(lesson):
    ann, bob, start = lesson.join(), lesson.join(), lesson.host.frames[0]["cells"]
    lesson.arrange(ann, bob, kind="pen", guest=ann.seat["number"])
    assert "cannot draw" in bob.ask("paint", **dot(1))["error"]
    ann.ask("paint", **dot(0))
    lesson.arrange(ann, bob, guests_draw=True)
    for page, x in (bob, 1), (ann, 2), (bob, 3):
        page.ask("paint", **dot(x))
    assert ann.ask("undo")["cells"] == start | {(0, 0), (1, 0), (3, 0)}
    assert ann.ask("takeback", guest=bob.seat["number"])["error"] == "Only the host can do that."
    assert lesson.host.ask("takeback", guest=bob.seat["number"])["cells"] == start | {(0, 0)}
    assert lesson.request(ann, "open", "o!").status == 403


def test_removing_closing_and_a_second_host(lesson):
    ann, tablet, server = lesson.join(), lesson.join(), lesson.server
    lesson.arrange(tablet, kind="appoint", guest=tablet.seat["number"], standing="host")
    tablet.ask("arrange", closed=True, guests_draw=True)
    tablet.ask("appoint", guest=ann.seat["number"], standing="removed")
    ann.until(lambda: ann.replies)
    seen = len(ann.frames)
    tablet.ask("step")
    assert (ann.replies[0]["barred"], "no longer" in ann.ask("paint", **dot(0))["error"]) == (True, True)
    assert len(ann.frames) == seen
    for cookie, cause in (ann.cookie, "removed you"), (new_cookie(), "closed to newcomers"):
        page = server.request(f"/r/{lesson.code}", Cookie=cookie)
        assert (page.status, cause in page.body.decode(), cause in lesson.join(cookie).refusal) == (403, True, True)
    assert server.request(f"/api/boards/{lesson.code}", '{"deleted": true}', Cookie=tablet.cookie).status == 404
    lesson.arrange(tablet, kind="appoint", guest=tablet.seat["number"], standing="guest")
    lesson.arrange(kind="appoint", guest=ann.seat["number"], standing="guest")
    assert (tablet.seat["rights"], lesson.join(ann.cookie).seat["name"]) == (["draw"], ann.seat["name"])


def test_own_boards_are_private_shown_paused_and_kept(lesson):
    ann, bob, host = lesson.join(), lesson.join(), lesson.host
    shared = host.ask("paint", **dot(9))["cells"]
    lesson.arrange(ann, bob, own_boards=True)
    assert "not drawn" in ann.ask("paint", **dot(5, placement=host.frames[-1]["placement"]))["error"]
    assert ann.ask("paint", **dot(0))["cells"] == shared | {(0, 0)}
    assert (settle(bob)["cells"], settle(host)["cells"]) == (shared, shared)
    assert live(loads(lesson.request(bob, "export/rle").body)) == shared
    for path, body in HOSTS_ROUTES:
        assert lesson.request(ann, path, body).status == 403
    assert bob.ask("show", guest=ann.seat["number"])["error"]

    lesson.arrange(kind="show", guest=ann.seat["number"])
    assert (host.frames[-1]["cells"], "own board" in host.ask("clear")["error"]) == (shared | {(0, 0)}, True)
    lesson.arrange(ann, bob, own_boards=False)
    later = host.ask("clear")["cells"]
    assert settle(ann)["cells"] == later == set()
    lesson.arrange(ann, bob, own_boards=True)
    assert (ann.frames[-1]["cells"], bob.frames[-1]["cells"]) == (shared | {(0, 0)}, later)

    ann.ask("reshape", edges="wrap", size=[999, 999])
    for command in [{"type": "random", "density": 0.5}] * 40 + [{"type": "play"}, {"type": "pen", "guest": 1, "id": 0}]:
        ann.emit("command", command)
    ann.until(lambda: ann.replies[-1]["id"] == 0)  # Refused at once, while the rest still wait.
    lesson.arrange(held=True)
    assert not settle(ann)["playing"]
    assert (ann.ask("play")["error"], lesson.request(ann, "open", "o!").status) == (
        "The host has paused everyone.",
        403,
    )


def test_a_handout_keeps_drawings_even_of_the_absent(lesson):
    ann, bob = lesson.join(), lesson.join()
    lesson.arrange(ann, bob, own_boards=True)
    drawing = ann.ask("paint", **dot(0))["cells"]
    bob.ask("paint", **dot(0))
    bob.socket.close()
    lesson.request(lesson.host, "open/block", "")
    lesson.arrange(kind="handout")
    for page in ann, lesson.join(bob.cookie):
        page.until(lambda page=page: page.frames[-1]["notice"])
        assert (page.frames[-1]["population"], page.ask("undo")["cells"]) == ("4", drawing)
        (kept,) = json.loads(lesson.server.request("/api/boards", Cookie=page.cookie).body)
        assert kept["title"] == "Drawing on Gosper glider gun"


def test_the_wall_sends_only_what_has_changed(lesson):
    def changes(since):
        return json.loads(lesson.request(lesson.host, f"wall?since={since}").body)

    ann, bob = lesson.join(), lesson.join()
    lesson.arrange(ann, bob, own_boards=True)
    eventually(lambda: len(changes(0)["tiles"]) == 2)
    first = changes(0)
    bob.ask("step")
    eventually(lambda: changes(first["now"])["tiles"])
    ((number, tile),) = changes(first["now"])["tiles"].items()
    assert (int(number), tile["generation"]) == (bob.seat["number"], "1")
    assert tile["picture"] != first["tiles"][number]["picture"]


def test_the_lead_reaches_guests_and_those_who_come_later(lesson):
    ann, view = lesson.join(), {"x": "1", "y": "2", "width": "30", "height": "20"}
    lesson.host.ask("lead", placement=0, view=view, pointer=["5", "6"], recall=True)
    for page in ann, lesson.join():
        page.until(lambda page=page: page.lead)
        assert page.lead == {"placement": 0, "view": view, "pointer": ["5", "6"], "calls": 1}
    lesson.join(lesson.host.cookie).ask("lead", placement=0, view=None, claims=False)
    lesson.host.socket.close()
    ann.until(lambda: ann.lead["pointer"] is None)
    assert ann.lead["view"] == view


def test_names_rules_and_own_boards_outlive_a_kill(tmp_path):
    def stored():
        with closing(sqlite3.connect(tmp_path / "boards.sqlite3")) as database:
            people = "".join(row[0] for row in database.execute("SELECT people FROM classes"))
            return database.execute("SELECT count(*) FROM rooms").fetchone() == (2,) and '"closed":true' in people

    with Server(data=tmp_path) as server, Lesson(server) as lesson:
        ann, bob = lesson.join(), lesson.join()
        shared = lesson.host.ask("paint", **dot(9))["cells"]
        lesson.arrange(ann, own_boards=True, closed=True)
        own = ann.ask("paint", **dot(0))["cells"]
        eventually(stored)
    with Server(data=tmp_path) as server, Lesson(server, lesson.code) as lesson:
        assert len(json.loads(lesson.request(lesson.host, "wall").body)["tiles"]) == 1
        lesson.host.ask("clear")
        for before, cells in (ann, own), (bob, shared):
            after = lesson.join(before.cookie)
            assert (after.seat["name"], after.frames[0]["cells"]) == (before.seat["name"], cells)
        assert "closed" in lesson.join().refusal


@pytest.mark.parametrize("typed", ["/join?code={0}+{1}", "/join?code=+{0}-{1}", "/{0}{1}", "/r/{0}-{1}"])
def test_a_code_is_typed_in_any_case(lesson, typed):
    path, code = typed.format(lesson.code[:4].upper(), lesson.code[4:]), lesson.code
    while (response := lesson.server.request(path, Cookie="")).status == 302:
        path = response.headers["Location"]
    assert (path, response.status, set(code) & set("01ilos")) == (f"/r/{code}", 200, set())
