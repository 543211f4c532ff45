import gzip
import json
import re
import zipfile
from urllib.parse import quote

import pytest
import websocket

from lifeboard import loads
from tests.support.app import App
from tests.support.oracle import GLIDER, drawn, live
from tests.support.wire import Client, Server


def test_a_browser_returns_to_its_own_room_and_others_get_theirs(app):
    first = app.request("/")
    cookie, address = first.headers["Set-Cookie"], first.headers["Location"]
    assert "HttpOnly" in cookie
    assert app.request("/", Cookie=cookie.partition(";")[0]).headers["Location"] == address
    assert app.request("/").headers["Location"] != address
    page = app.request(address, Cookie=cookie.partition(";")[0])
    assert (page.status, page.headers["Content-Security-Policy"].startswith("default-src 'self'")) == (200, True)
    assert app.request("/r/zzzzzzzz").status == 404


@pytest.mark.parametrize("path", ["/", "/static/main.js", "/socket.io/?EIO=4&transport=polling"])
@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "evil.example"},
        {"Host": "127.0.0.1.evil.example"},
        {"Host": "evil.example@localhost"},
        {"Host": "["},
        {"Origin": "http://evil.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Origin": "http://evil.example", "X-Forwarded-Host": "evil.example"},
    ],
    ids=str,
)
def test_foreign_hosts_and_origins_are_refused(app, path, headers):
    assert app.request(path, **headers).status == 403


@pytest.mark.parametrize("name", ["localhost", "127.0.0.1", "[::1]"])
def test_its_own_names_are_not(app, name):
    host = f"{name}:{app.port}"
    assert app.request("/", Host=host, Origin=f"http://{host}").status == 302


def test_the_page_s_files_are_kept_by_browsers_only_under_today_s_address(app):
    (path,) = set(re.findall(r"/static/\w+/vendor/page/main.js", app.request(f"/r/{app.new_room()}").body.decode()))
    today, stale = app.request(path), app.request("/static/older/vendor/page/main.js")
    assert (today.body, stale.headers["Cache-Control"]) == (stale.body, "no-store")
    assert ("immutable" in today.headers["Cache-Control"], today.headers["Content-Type"][:15]) == (
        True,
        "text/javascript",
    )
    assert app.request(path.replace("main.js", "../../../pyproject.toml")).status == 404
    assert gzip.decompress(app.request(path, **{"Accept-Encoding": "gzip, br"}).body) == today.body


def test_a_websocket_from_another_site_is_refused(app):
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        Client(app, app.new_room(), origin="http://evil.example")


def test_an_upload_replaces_the_board_and_a_bad_one_leaves_it(app):
    room = app.new_room()
    with Client(app, room) as page:
        assert app.request(f"/api/rooms/{room}/open?name=my.glider.rle.gz", gzip.compress(b"bo$2bo$3o!")).status == 200
        page.until(lambda: page.frames[-1]["cells"] == drawn(GLIDER))
        assert page.frames[-1]["about"]["name"] == "my.glider"
        refusal = app.request(f"/api/rooms/{room}/open", b"x = 1, y = 1\n\nz!")
        assert (refusal.status, json.loads(refusal.body)["error"][:7]) == (400, "Line 3:")
        assert page.ask("pause")["cells"] == drawn(GLIDER)


def test_an_upload_past_the_limit_is_refused_from_its_header(app):
    response = app.request(f"/api/rooms/{app.new_room()}/open", b"", **{"Content-Length": str(2**30)})
    assert "limit of 64 MB" in json.loads(response.body)["error"]


def test_a_download_s_name_cannot_carry_markup_or_headers(app):
    room = app.new_room()
    app.request(f"/api/rooms/{room}/open", '#N ../<b>"Ünï"; x=1\no!'.encode())
    response = app.request(f"/api/rooms/{room}/export/rle")
    assert (
        response.headers["Content-Disposition"]
        == "attachment; filename=b-uni-x-1.rle; filename*=UTF-8''b-%C3%BCn%C3%AF-x-1.rle"
    )
    assert app.request(f"/api/rooms/{room}/export/docx").status == 404


@pytest.mark.parametrize(
    ("name", "plain", "full"),
    [
        ("Year 9 homework", "year-9-homework", None),
        ("日本語", "pattern", "日本語"),
        ("हिंदी 2", "pattern", "हिंदी-2"),
        ("Straße", "strasse", "straße"),
        ("CON", "con-pattern", None),
        ("a/b\\c:d*?. ", "a-b-c-d", None),
        ("❤️", "pattern", None),
        ("101", "101", None),
        ("𠀀" * 200, "pattern", "𠀀" * 60),
    ],
)
def test_a_download_takes_the_board_s_name(app, name, plain, full):
    with Client(app, room := app.new_room()) as page:
        page.ask("describe", part="name", text=name)
    expected = f"attachment; filename={plain}.svg" + (f"; filename*=UTF-8''{quote(full)}.svg" if full else "")
    assert app.request(f"/api/rooms/{room}/export/svg").headers["Content-Disposition"] == expected


def test_a_link_carries_labels_and_written_notes(app):
    label = {"points": [["3", "4"]], "text": "Look"}
    with Client(app, room := app.new_room()) as page:
        page.ask("annotate", new=label)
        page.ask("describe", part="comments", text="Long. " * 100)
    path = json.loads(app.request(f"/api/rooms/{room}/link").body)["path"]
    with Client(app, app.new_room(path)) as page:
        about = page.frames[0]["about"]
    assert (about["annotations"], " ".join(about["comments"]).split()) == ([label], ["Long."] * 100)


def test_a_link_opens_a_fresh_copy_each_time_even_on_another_server(server):
    room = server.new_room()
    server.request(f"/api/rooms/{room}/open", b"bo$2bo$3o!")
    path = json.loads(server.request(f"/api/rooms/{room}/link").body)["path"]
    with App() as other:
        first, second = (other.new_room(path) for _ in range(2))
        with Client(other, first) as page:
            page.ask("clear")
        assert live(loads(other.request(f"/api/rooms/{second}/export/rle").body)) == drawn(GLIDER)
    assert b"link is damaged" in server.request(path[:-4]).body


def test_a_link_of_the_first_release_still_opens(app):
    room = app.new_room("/p/eNpT9lNwz8lMSS3iqlCwVbDQUaiEUEWlOalAlpOxfrCRsVWIhY4Fl7GKSVK-iikQGycZ5ytyAQDFsg63")
    board = loads(app.request(f"/api/rooms/{room}/export/rle").body)
    assert (live(board), board.name, board.size) == (drawn(GLIDER, (3, 3)), "Glider", (8, 8))


@pytest.mark.parametrize("packed", [False, True])
def test_a_collection_is_searched_and_a_bad_file_spoils_only_itself(packed, tmp_path):
    files = {f"many/p{number}.rle": "o!" for number in range(100)}
    files |= {
        "ships/R-Pentomino_two.cells": ".OO\nOO.\n.O.",
        "broken.rle": "x = 1, y = 1\nz!",
        ".DS_Store": "",
        "a.py": "",
    }
    path = tmp_path / ("Mine.zip" if packed else "Mine")
    if packed:
        with zipfile.ZipFile(path, "w") as archive:
            for name, text in files.items():
                archive.writestr(name, text)
    for name, text in {} if packed else files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_text(text)

    with Server("--patterns", path) as server:

        def search(query):
            return json.loads(server.request(f"/api/patterns?{query}").body)

        found = search("category=Mine&start=100")
        assert (found["total"], len(found["entries"]), found["categories"][-1]) == (102, 2, "Mine")
        built_in, *_, mine = search("query=r+PENTOMINO")["entries"]
        assert (built_in["id"], mine["name"]) == ("r-pentomino", "R-Pentomino_two")
        broken, room = search("query=broken&category=Mine")["entries"][0], server.new_room()
        assert [server.request(f"/api/patterns/{entry['id']}.png").status for entry in (broken, mine)] == [400, 200]
        assert b"Line 2" in server.request(f"/api/rooms/{room}/open/{broken['id']}", b"").body
        server.request(f"/api/rooms/{room}/open/{mine['id']}", b"")
        assert loads(server.request(f"/api/rooms/{room}/export/rle").body).population == 5
