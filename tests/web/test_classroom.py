"""A room with guests, over real sockets and HTTP."""

import json
import re
import sqlite3
from contextlib import closing

import pytest

from lifeboard import loads
from lifeboard.store.codes import browser_id
from lifeboard.store.database import own_board_code
from tests.support.app import App
from tests.support.classroom import Classroom, dot, on_disk, settle
from tests.support.oracle import live
from tests.support.waiting import eventually
from tests.support.wire import new_cookie

HOSTS_ROUTES = [("share", ""), ("listen", ""), ("stop-listening", ""), ("wall", None), ("qr.svg", None)]
EDITORS_ROUTES = [("open", "o!"), ("open/block", ""), ("clips", "o!"), ("clips/block", None), ("link", None)]
EDITORS_ROUTES += [("export/rle", None), ("formats", None), ("populations", None)]
EDITORS_ROUTES += [("selection?x=0&y=0&width=9&height=9", None)]


@pytest.fixture
def classroom(app):
    with Classroom(app) as classroom:
        yield classroom


def test_anyone_else_is_a_guest_who_watches_and_hears_no_secret(classroom):
    guest, host = classroom.join(), classroom.host
    assert (guest.seat["rights"], bool(re.fullmatch(r"\w+ \w+", guest.seat["name"]))) == ([], True)
    for kind, fields in ("play", {}), ("clear", {}), ("paint", dot(0)), ("arrange", {"guests_draw": True}):
        assert guest.ask(kind, **fields)["error"]
    for path, body in HOSTS_ROUTES + EDITORS_ROUTES:
        assert (path, classroom.request(guest, path, body).status) == (path, 403)
    shown = host.ask("step")
    assert (shown["generation"], settle(guest)["cells"]) == ("1", shown["cells"])
    page = classroom.server.request(f"/r/{classroom.code}", Cookie=guest.cookie).body.decode()
    told = "".join([page, *guest.heard, *host.heard, str(guest.frames)])
    secrets = [one.cookie.partition("=")[2] for one in (host, guest)]
    assert [text for text in (*secrets, *map(browser_id, secrets)) if text in told] == []
    assert (guest.people, json.loads(classroom.server.request("/api/boards", Cookie=guest.cookie).body)) == ({}, [])


def test_drawing_the_pen_and_undo(classroom):
    ann, bob, start = classroom.join(), classroom.join(), classroom.host.frames[0]["cells"]
    classroom.arrange(ann, bob, kind="pen", guest=ann.seat["number"])
    assert "cannot draw" in bob.ask("paint", **dot(1))["error"]
    ann.ask("paint", **dot(0))
    classroom.arrange(ann, bob, guests_draw=True)
    for page, x in (bob, 1), (ann, 2), (bob, 3):
        page.ask("paint", **dot(x))
    assert ann.ask("undo")["cells"] == start | {(0, 0), (1, 0), (3, 0)}
    assert ann.ask("takeback", guest=bob.seat["number"])["error"] == "Only the host can do that."
    assert classroom.host.ask("takeback", guest=bob.seat["number"])["cells"] == start | {(0, 0)}
    assert classroom.request(ann, "open", "o!").status == 403


def test_removing_closing_and_a_second_host(classroom):
    ann, tablet, server = classroom.join(), classroom.join(), classroom.server
    classroom.arrange(tablet, kind="appoint", guest=tablet.seat["number"], standing="host")
    tablet.ask("arrange", closed=True, guests_draw=True)
    tablet.ask("appoint", guest=ann.seat["number"], standing="removed")
    ann.until(lambda: ann.replies)
    seen = len(ann.frames)
    tablet.ask("step")
    assert (ann.replies[0]["barred"], "no longer" in ann.ask("paint", **dot(0))["error"]) == (True, True)
    assert len(ann.frames) == seen
    for cookie, cause in (ann.cookie, "removed you"), (new_cookie(), "closed to newcomers"):
        page = server.request(f"/r/{classroom.code}", Cookie=cookie)
        assert (page.status, cause in page.body.decode(), cause in classroom.join(cookie).refusal) == (403, True, True)
    assert server.request(f"/api/boards/{classroom.code}", '{"deleted": true}', Cookie=tablet.cookie).status == 404
    classroom.arrange(tablet, kind="appoint", guest=tablet.seat["number"], standing="guest")
    classroom.arrange(kind="appoint", guest=ann.seat["number"], standing="guest")
    assert (tablet.seat["rights"], classroom.join(ann.cookie).seat["name"]) == (["draw"], ann.seat["name"])


def test_own_boards_are_private_shown_paused_and_kept(classroom):
    ann, bob, host = classroom.join(), classroom.join(), classroom.host
    shared = host.ask("paint", **dot(9))["cells"]
    classroom.arrange(ann, bob, own_boards=True)
    assert "not drawn" in ann.ask("paint", **dot(5, placement=host.frames[-1]["placement"]))["error"]
    assert ann.ask("paint", **dot(0))["cells"] == shared | {(0, 0)}
    assert (settle(bob)["cells"], settle(host)["cells"]) == (shared, shared)
    assert live(loads(classroom.request(bob, "export/rle").body)) == shared
    for path, body in HOSTS_ROUTES:
        assert classroom.request(ann, path, body).status == 403
    assert bob.ask("show", guest=ann.seat["number"])["error"]

    classroom.arrange(kind="show", guest=ann.seat["number"])
    assert (host.frames[-1]["cells"], "own board" in host.ask("clear")["error"]) == (shared | {(0, 0)}, True)
    classroom.arrange(ann, bob, own_boards=False)
    later = host.ask("clear")["cells"]
    assert settle(ann)["cells"] == later == set()
    classroom.arrange(ann, bob, own_boards=True)
    assert (ann.frames[-1]["cells"], bob.frames[-1]["cells"]) == (shared | {(0, 0)}, later)

    ann.ask("reshape", edges="wrap", size=[999, 999])
    for command in [{"type": "random", "density": 0.5}] * 40 + [{"type": "play"}, {"type": "pen", "guest": 1, "id": 0}]:
        ann.emit("command", command)
    ann.until(lambda: ann.replies[-1]["id"] == 0)  # Refused at once, while the rest still wait.
    classroom.arrange(held=True)
    assert not settle(ann)["playing"]
    assert (ann.ask("play")["error"], classroom.request(ann, "open", "o!").status) == (
        "The host has paused everyone.",
        403,
    )


def test_a_handout_keeps_drawings_even_of_the_absent(classroom):
    ann, bob = classroom.join(), classroom.join()
    classroom.arrange(ann, bob, own_boards=True)
    drawing = ann.ask("paint", **dot(0))["cells"]
    bob.ask("paint", **dot(0))
    bob.socket.close()
    classroom.request(classroom.host, "open/block", "")
    classroom.arrange(kind="handout")
    for page in ann, classroom.join(bob.cookie):
        page.until(lambda page=page: page.frames[-1]["notice"])
        assert (page.frames[-1]["population"], page.ask("undo")["cells"]) == ("4", drawing)
        (kept,) = json.loads(classroom.server.request("/api/boards", Cookie=page.cookie).body)
        assert kept["title"] == "Drawing on Gosper glider gun"


def hand_out(classroom, page, name, population):
    classroom.request(classroom.host, f"open/{name}", "")
    classroom.arrange(kind="handout")
    page.until(lambda: page.frames[-1]["population"] == str(population))


def test_one_undo_brings_a_drawing_back_after_many_handouts(classroom):
    ann = classroom.join()
    classroom.arrange(ann, own_boards=True)
    drawing = ann.ask("paint", **dot(0))["cells"]
    hand_out(classroom, ann, "block", 4)
    hand_out(classroom, ann, "blinker", 3)
    ann.ask("step")
    ann.ask("clear")
    hand_out(classroom, ann, "glider", 5)
    assert [ann.ask("undo")["cells"], len(ann.ask("redo")["cells"])] == [drawing, 5]
    hand_out(classroom, ann, "block", 4)
    assert ann.ask("undo")["cells"] == drawing

    hand_out(classroom, ann, "blinker", 3)
    newer = ann.ask("paint", **dot(9, placement=ann.frames[-1]["placement"]))["cells"]
    hand_out(classroom, ann, "glider", 5)
    assert (ann.ask("undo")["cells"], len(newer)) == (newer, 4)


def test_undo_of_a_handout_outlasts_a_restart(tmp_path):
    with App(data=tmp_path) as server, Classroom(server) as first:
        ann = first.join()
        first.arrange(ann, own_boards=True)
        drawing = ann.ask("paint", **dot(0))["cells"]
        ann.ask("step")
        hand_out(first, ann, "block", 4)
        own = own_board_code(first.code, browser_id(ann.cookie.partition("=")[2]))
        eventually(lambda: (board := on_disk(tmp_path, own)) and board.population == 4)
    with App(data=tmp_path) as server, Classroom(server, first.code, first.host.cookie) as classroom:
        ann = classroom.join(ann.cookie)
        assert [ann.ask("undo")["cells"], len(ann.ask("redo")["cells"])] == [drawing, 4]
        hand_out(classroom, ann, "glider", 5)
        assert ann.ask("undo")["cells"] == drawing


def test_the_wall_sends_only_what_has_changed(classroom):
    def changes(since):
        return json.loads(classroom.request(classroom.host, f"wall?since={since}").body)

    ann, bob = classroom.join(), classroom.join()
    classroom.arrange(ann, bob, own_boards=True)
    eventually(lambda: len(changes(0)["tiles"]) == 2)
    first = changes(0)
    bob.ask("step")
    eventually(lambda: changes(first["now"])["tiles"])
    ((number, tile),) = changes(first["now"])["tiles"].items()
    assert (int(number), tile["generation"]) == (bob.seat["number"], "1")
    assert tile["picture"] != first["tiles"][number]["picture"]


def test_the_lead_reaches_guests_and_those_who_come_later(classroom):
    ann, view = classroom.join(), {"x": "1", "y": "2", "width": "30", "height": "20"}
    classroom.host.ask("lead", placement=0, view=view, pointer=["5", "6"], recall=True)
    for page in ann, classroom.join():
        page.until(lambda page=page: page.lead)
        assert page.lead == {"placement": 0, "view": view, "pointer": ["5", "6"], "calls": 1}
    classroom.join(classroom.host.cookie).ask("lead", placement=0, view=None, claims=False)
    classroom.host.socket.close()
    ann.until(lambda: ann.lead["pointer"] is None)
    assert ann.lead["view"] == view


def test_names_rules_and_own_boards_outlive_a_kill(tmp_path):
    def stored():
        with closing(sqlite3.connect(tmp_path / "boards.sqlite3")) as database:
            people = "".join(row[0] for row in database.execute("SELECT people FROM classes"))
            return database.execute("SELECT count(*) FROM rooms").fetchone() == (2,) and '"closed":true' in people

    with App(data=tmp_path) as server, Classroom(server) as classroom:
        ann, bob = classroom.join(), classroom.join()
        shared = classroom.host.ask("paint", **dot(9))["cells"]
        classroom.arrange(ann, own_boards=True, closed=True)
        own = ann.ask("paint", **dot(0))["cells"]
        eventually(stored)
    with App(data=tmp_path) as server, Classroom(server, classroom.code) as classroom:
        tiles = json.loads(classroom.request(classroom.host, "wall").body)["tiles"]
        has_picture = {int(number): bool(tile["picture"]) for number, tile in tiles.items()}
        assert has_picture == {ann.seat["number"]: True, bob.seat["number"]: False}
        classroom.host.ask("clear")
        for before, cells in (ann, own), (bob, shared):
            after = classroom.join(before.cookie)
            assert (after.seat["name"], after.frames[0]["cells"]) == (before.seat["name"], cells)
        assert "closed" in classroom.join().refusal


@pytest.mark.parametrize("typed", ["/join?code={0}+{1}", "/join?code=+{0}-{1}", "/{0}{1}", "/r/{0}-{1}"])
def test_a_code_is_typed_in_any_case(classroom, typed):
    path, code = typed.format(classroom.code[:4].upper(), classroom.code[4:]), classroom.code
    while (response := classroom.server.request(path, Cookie="")).status == 302:
        path = response.headers["Location"]
    assert (path, response.status, set(code) & set("01ilos")) == (f"/r/{code}", 200, set())
