from tests.support.app import App
from tests.support.classroom import dot, on_disk
from tests.support.waiting import eventually
from tests.support.wire import Client

PHONE = {"size": [20, 27], "free": [0, 0, 20, 22]}
WIDE = {"size": [107, 56], "free": [6, 0, 95, 49]}


def test_fitting_is_no_edit_and_stops_once_the_board_is_changed_even_across_a_restart(tmp_path):
    with App(data=tmp_path) as server:
        with Client(server, looked_at := server.new_room()) as page:
            assert [page.ask("fitscreen", **screen)["size"] for screen in (WIDE, PHONE)] == [[107, 56], [20, 27]]
            assert not page.frames[-1]["can_undo"]
        with Client(server, used := server.new_room()) as page:
            page.ask("fitscreen", **PHONE)
            cells = page.ask("random", density=0.5)["cells"]
            assert page.ask("fitscreen", **WIDE)["cells"] == cells
            eventually(lambda: on_disk(tmp_path, used))
        assert on_disk(tmp_path, looked_at) is None
    with App(data=tmp_path) as server, Client(server, used) as page:
        frame = page.ask("fitscreen", **WIDE)
        assert (frame["cells"], frame["fills_screen"]) == (cells, True)


def test_a_new_board_stays_empty_and_a_stroke_for_another_size_is_refused(app):
    with Client(app, app.new_room("/new")) as page:
        phone = page.ask("fitscreen", **PHONE)
        page.ask("fitscreen", **WIDE)
        assert "resized" in page.ask("paint", **dot(0, placement=phone["placement"]))["error"]
        page.ask("fitscreen", **PHONE)
        assert page.ask("paint", **dot(0, placement=phone["placement"]))["cells"] == {(0, 0)}


def test_an_opened_pattern_is_never_fitted(app):
    with Client(app, code := app.new_room()) as page:
        app.request(f"/api/rooms/{code}/open/block", "")
        assert page.ask("fitscreen", **PHONE)["population"] == "4"
        assert "Bad message" in page.ask("fitscreen", size=[9999, 9], free=[0, 0, 1, 1])["error"]
