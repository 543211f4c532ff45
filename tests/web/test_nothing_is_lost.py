"""Reset, a GIF and a link keep what was drawn and written; and a paused board's ages are the same for every page."""

import json
import zlib

import numpy as np
import pytest

from lifeboard import loads
from lifeboard.formats import link
from tests.support.classroom import dot
from tests.support.fake_room import FakeRoom
from tests.support.wire import Client

R_PENTOMINO = "x = 20, y = 20, rule = B3/S23:P20,20\n8$9b2o$8b2o$9bo!"


@pytest.fixture
def page(server):
    with Client(server, code := server.new_room()) as page:
        page.get = lambda path: server.request(f"/api/rooms/{code}/{path}", Cookie=page.cookie)
        server.request(f"/api/rooms/{code}/open", R_PENTOMINO, Cookie=page.cookie)
        yield page


def step(page, count):
    return [page.ask("step") for _ in range(count)][-1]


def test_reset_brings_back_the_rule_that_the_start_s_states_need():
    room = FakeRoom("x = 2, y = 2, rule = /2/3\n2A$2B!")
    start = room.board.dumps("rle")
    room.ask("step")
    room.ask("rule", rule="B3/S23", merge=True)
    room.ask("reset")
    assert room.board.dumps("rle") == start
    assert room.last["notice"] == "The rule is /2/3 again, because the start has states that B3/S23 lacks."


@pytest.mark.parametrize("draws_at", [None, 0, 2])
def test_a_gif_starts_from_the_drawing_under_the_present_rule_and_edges(page, draws_at):
    def change_settings():
        page.ask("rule", rule="HighLife")
        page.ask("reshape", edges="wrap")

    if draws_at:
        step(page, draws_at)
    if draws_at is not None:
        page.ask("paint", **dot(1))
    change_settings()
    expected = page.get("export/gif?start=drawing").body
    page.ask("undo")
    page.ask("undo")
    step(page, 5)
    change_settings()
    assert page.get("export/gif?start=drawing").body == expected


@pytest.mark.parametrize("lines", [20, 200])
def test_a_link_has_all_the_notes_or_is_refused(server, lines):
    random = np.random.default_rng(1)
    notes = [random.bytes(30).hex() for _ in range(lines)]
    with Client(server, code := server.new_room()) as page:
        server.request(f"/api/rooms/{code}/open", "".join(f"#C {one}\n" for one in notes) + "3o!", Cookie=page.cookie)
        answer = json.loads(server.request(f"/api/rooms/{code}/link", Cookie=page.cookie).body)
    if lines == 20:
        assert loads(link.unpacked(answer["path"].rpartition("/")[2])).comments == notes
    else:
        assert answer["error"].startswith("With its notes")


def test_ages_are_replayed_across_edits_and_only_for_the_board_as_it_is(page):
    def ages(frame, rect="x=0&y=0&width=20&height=20"):
        return page.get(f"ages/{frame['drawing']}/{frame['generation']}?{rect}")

    page.ask("clear")
    page.ask("paint", x="1", y="1", cells=[[0, 0], [1, 0], [0, 1], [1, 1]], alive=True)
    old = step(page, 40)
    page.ask("paint", **dot(9, 9))
    step(page, 3)
    now = page.ask("paint", **dot(15, 15))
    looks = np.frombuffer(zlib.decompress(ages(now).body), np.uint8).reshape(20, 20)
    oldest, died_three_ago, just_drawn = 48, 3, 49
    assert ([looks[at, at] for at in (1, 9, 15)], np.count_nonzero(looks)) == ([oldest, died_three_ago, just_drawn], 6)
    assert [ages(old).status, ages(now, "x=-5&y=0&width=999999&height=20").status] == [204, 204]
