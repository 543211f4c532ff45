"""Labels and arrows, and the Name and notes drawer."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from lifeboard import loads
from tests.browser.page import PHONE
from tests.browser.test_patterns import TRANSFER
from tests.support.waiting import eventually
from tests.support.wire import Server

CORNERS = "x = 16, y = 16, rule = B3/S23:P16,16\n2o$2o13$14b2o$14b2o!"
LABEL_GROUND = (0xFF, 0xF3, 0xC4)


def opened(page):
    """Show a board, and return a function from a cell to its place on the screen."""
    page.show(CORNERS)
    return page.finder()


def has(page, *expected):
    """The server has these, and so does the list that a screen reader is given."""
    eventually(lambda: [(*one.points, one.text) for one in page.board().about.annotations] == list(expected))
    expect(page.tab.get_by_role("list", name="Labels and arrows").get_by_role("listitem")).to_have_count(len(expected))


def tap(page, point):
    page.touch("Start", (point[0] + 3, point[1] - 4))
    page.touch("End")


def swipe(page, first, last):
    page.touch("Start", (first[0] - 3, first[1] + 2))
    page.touch("Move", (last[0] + 4, last[1] + 3))
    page.touch("End")


def test_a_label_is_added_edited_moved_and_deleted_each_in_one_step(page):
    at = opened(page)
    page.click("Label")
    page.mouse.dblclick(*at(5, 6))
    page.keyboard.type("<b>no</b> play\n")
    has(page, ((5, 6), "<b>no</b> play"))
    expect(page.tab.get_by_role("listitem").filter(has_text="Label at column 5, row 6: <b>no</b>")).to_have_count(1)
    left, top, right, bottom = page.box_of(LABEL_GROUND)
    assert left < at(5, 6)[0] < right
    assert top < at(5, 6)[1] < bottom

    page.mouse.click(*at(5, 6))
    page.keyboard.type(" never")
    page.keyboard.press("Escape")
    page.mouse.click(*at(5, 6))
    page.keyboard.type("!")
    page.mouse.click(*at(12, 10))
    expect(page.field("Label text")).to_be_hidden()
    page.drag(at(5, 6), at(8, 9))
    has(page, ((8, 9), "<b>no</b> play!"))
    page.mouse.click(*at(8, 9))
    page.click("Delete label")
    has(page)
    for step in ((8, 9), "<b>no</b> play!"), ((5, 6), "<b>no</b> play!"), ((5, 6), "<b>no</b> play"):
        page.click("Undo")
        has(page, step)
    expect(page.population).to_have_text("8")


def test_a_finger_makes_and_changes_both(visit):
    page = visit(**PHONE)
    at = opened(page)
    page.click("Label")
    tap(page, at(7, 7))
    expect(page.field("Label text")).to_be_focused()
    page.keyboard.insert_text("日本語")
    page.button("Done").tap()
    has(page, label := ((7, 7), "日本語"))

    page.click("Arrow")
    tap(page, at(3, 12))
    swipe(page, at(7, 7), at(13, 13))
    has(page, label, ((7, 7), (13, 13), ""))
    swipe(page, at(13, 13), at(7, 13))
    has(page, label, ((7, 7), (7, 13), ""))
    swipe(page, at(7, 10), at(9, 10))
    has(page, label, ((9, 7), (9, 13), ""))
    tap(page, at(9, 10))
    page.button("Delete arrow").tap()
    has(page, label)


def test_a_label_at_the_side_of_a_phone_is_whole_and_its_editor_is_accessible(visit):
    page = visit(**PHONE)
    at = opened(page)
    page.click("Label")
    tap(page, at(0, 8))
    page.keyboard.type("At the very edge")
    assert Axe().run(page.tab, "#annotation").violations_count == 0
    page.keyboard.press("Enter")
    assert page.box_of(LABEL_GROUND)[0] > 1


def test_the_cell_cursor_does_it_all(page):
    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    opened(page)
    page.click("Label")
    press("c", "t")
    expect(page.field("Label text")).to_be_focused()
    page.keyboard.type("Here\n")
    eventually(lambda: page.board().about.annotations)
    ((x, y),) = page.board().about.annotations[0].points
    expect(page.tab.locator("#annotations-in-words [aria-live]")).to_contain_text("Here")
    press("t", "ArrowUp", "t")
    has(page, label := ((x, y - 1), "Here"))
    press("9", "t", "ArrowRight", "ArrowRight", "t")
    has(page, label, ((x, y - 1), (x + 2, y - 1), ""))
    press("t", "t", "Backspace")
    has(page, label)
    expect(page.tab.locator("#board")).to_be_focused()


def test_changing_tool_keeps_what_was_typed_and_a_guest_sees_it(visit):
    host = visit()
    at = opened(host)
    guest = visit(host.tab.url)
    host.click("Label")
    host.mouse.click(*at(5, 6))
    host.keyboard.type("Kept")
    host.click("Step", "Reset")
    has(host, ((5, 6), "Kept"))
    eventually(lambda: guest.box_of(LABEL_GROUND) is not None)


def test_the_name_and_notes_are_kept_however_the_drawer_closes_and_go_into_exports(page):
    opened(page)
    page.click("Name and notes")
    page.field("Name").fill("")
    page.keyboard.type("Year 9 homework")
    page.field("Notes").fill("First <i>line</i>\n[[ ZOOM 4 ]]")
    page.field("Author").fill("Zoë")
    page.keyboard.press("Escape")
    expect(page.tab.locator("#name")).to_contain_text("Year 9 homework")
    eventually(lambda: page.board().author == "Zoë")
    with page.tab.expect_download() as download:
        page.click("Export", "Download")
    board = loads(download.value.path().read_bytes())
    assert download.value.suggested_filename == "year-9-homework.rle"
    assert (board.name, board.comments) == ("Year 9 homework", ["First <i>line</i>", "[[ ZOOM 4 ]]"])

    page.click("My boards", "Rename Year 9 homework")
    page.keyboard.type("Renamed\n")
    expect(page.tab.locator("#name")).to_contain_text("Renamed")
    page.click("Name and notes")
    expect(page.field("Name")).to_have_value("Renamed")
    for _ in range(3):
        page.click("Undo")
    expect(page.field("Notes")).to_have_value("")
    expect(page.field("Name")).to_have_value("Year 9 homework")


def test_what_is_typed_while_the_server_is_away_arrives(visit, tmp_path):
    with Server(data=tmp_path) as first:
        page = visit(first.url)
        page.show(CORNERS)
        page.click("Label", "My boards")  # Listing the boards saves this one.
        expect(page.tab.locator("#boards .card")).to_have_count(1)
        page.click("Close")
        at = page.finder()
    expect(page.messages).to_contain_text("Reconnecting")
    page.mouse.click(*at(5, 6))
    page.keyboard.type("Later\n")
    page.click("Name and notes")
    page.field("Author").fill("Me")
    page.click("Close")
    with Server(data=tmp_path, port=first.port):
        has(page, ((5, 6), "Later"))
        eventually(lambda: page.board().author == "Me")


def test_the_pencil_opens_a_label_and_draws_nothing_under_it(page):
    at = opened(page)
    page.click("Label")
    page.mouse.click(*at(5, 6))
    page.keyboard.type("Look\n")
    page.click("Pencil")
    page.mouse.click(*at(5, 6))
    expect(page.tab.locator("#annotation textarea")).to_have_value("Look")
    assert page.board().population == 8


def test_a_guest_on_a_phone_can_read_the_name_and_notes(page, visit):
    page.click("Name and notes")
    page.field("Name").fill("Year 9 homework")
    guest = visit(page.tab.url, **PHONE)
    guest.tab.get_by_title("About this pattern").tap()
    expect(guest.tab.locator("#caption")).to_contain_text("Year 9 homework")


def test_pasting_says_that_labels_do_not_float(page):
    page.tab.evaluate(TRANSFER, ["paste", '#C [[ LABEL 1 1 4 "Hi" ]]\nx = 3, y = 1\n3o!', ""])
    expect(page.messages).to_contain_text("labels and arrows come only with Open as board")


def test_typing_straight_after_pressing_the_name_renames_the_board(page):
    page.tab.get_by_title("Name and notes").first.click()
    page.keyboard.type("Year 7B\n")
    expect(page.tab.locator("#name")).to_have_text("Year 7B")
    expect(page.generation).to_have_text("0")
