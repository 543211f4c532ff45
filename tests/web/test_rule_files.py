"""A server with a folder of rules, and what it stores."""

import json
from urllib.parse import quote

from lifeboard import loads
from lifeboard.library.presets import presets
from lifeboard.library.scenes import scenes
from lifeboard.life.rules.parsing import PRESETS
from tests.support.classroom import on_disk
from tests.support.states import SAND, states_of
from tests.support.waiting import eventually
from tests.support.wire import Client, Server

PILE = "x = 1, y = 4, rule = Sand\nA3$B!\n"


def test_the_folder_serves_every_way_of_opening_and_a_stored_board_no_longer_needs_it(tmp_path):
    for name in "rules", "patterns", "data":
        (tmp_path / name).mkdir()
    (tmp_path / "patterns" / "pile.rle").write_text(PILE)
    folders = "--rules", tmp_path / "rules", "--patterns", tmp_path / "patterns"
    with Server(*folders, data=tmp_path / "data") as server, Client(server, code := server.new_room()) as page:
        assert b"Sand.rule" in server.request(f"/api/rooms/{code}/open", PILE).body
        (tmp_path / "rules" / "Sand.rule").write_text(SAND)
        assert b'"tables": ["Sand"]' in server.request(f"/r/{code}").body
        assert page.ask("rule", rule="sand")["rule"] == "Sand"
        (entry,) = json.loads(server.request("/api/patterns?category=patterns").body)["entries"]
        assert server.request(f"/api/patterns/{entry['id']}.png").status == 200
        clip = json.loads(server.request(f"/api/rooms/{code}/clips", PILE).body)
        assert clip["cells"] == [[0, 0, 1], [0, 3, 2]]
        assert server.request(f"/api/rooms/{code}/open/{entry['id']}", "").status == 200
        page.ask("step")
        eventually(lambda: (stored := on_disk(tmp_path / "data", code)) and stored.generation == 1)
    with Server(data=tmp_path / "data") as server, Client(server, code) as page:
        assert page.ask("step")["states"] == {(0, 2): 1, (0, 3): 2}
        assert page.ask("reset")["states"] == {(0, 0): 1, (0, 3): 2}
        selection = server.request(f"/api/rooms/{code}/selection?x=0&y=1&width=1&height=9").body
        assert states_of(loads(selection)) == {(0, 3): 2}
        assert b"cannot hold the 3 states" in server.request(f"/api/rooms/{code}/export/json").body


def test_every_rule_of_the_picker_has_a_picture(app):
    settings = app.request(f"/r/{app.new_room()}").body.decode().split('id="settings">')[1].split("</script>")[0]
    names = [preset["name"] for preset in json.loads(settings)["presets"]]
    assert sorted(names) == sorted(PRESETS)
    pictures = {app.request(f"/api/patterns/rules/{quote(name)}.png?theme=ink").body for name in names}
    assert len(pictures) == len(names)
    assert all(picture.startswith(b"\x89PNG") for picture in pictures)
    assert {preset.example for preset in presets().values()} - {""} < scenes().keys()
    assert app.request("/api/patterns/rules/Codd.png").status == 404
