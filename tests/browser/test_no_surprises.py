"""What is shown is up to date, the focus can be seen, and a key or an edit does what it says."""

from playwright.sync_api import expect

from tests.browser.page import PHONE
from tests.browser.test_drawing import BLOCKS, BOARD
from tests.browser.test_patterns import CLIPBOARD
from tests.support.oracle import GLIDER, drawn, live
from tests.support.waiting import eventually

TORUS = "#CXRLE Pos=-5,-5\nx = 3, y = 3, rule = B3/S23:T20,20\nbo$2bo$3o!"


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def tab_to(page, name):
    page.reveal(name).focus()
    press(page, "Shift+Tab", "Tab")


def test_space_after_drawing_by_keyboard_plays_and_does_not_clear_again(page):
    tab_to(page, "Clear")
    press(page, "Enter")
    page.has_cells(set())
    press(page, "c", "t", "ArrowRight", "t", "ArrowRight", "t", "Space")
    eventually(lambda: page.number() > 0)
    expect(page.population).to_have_text("3")


def test_the_focus_shows_after_each_control_that_used_to_drop_it(page):
    tab_to(page, "Pencil")
    press(page, "Shift+Tab", "Escape", "n")
    eventually(page.shows_focus)
    expect(page.button("Reset")).to_be_enabled()
    tab_to(page, "Reset")
    press(page, "Enter")
    expect(page.button("Reset")).to_be_disabled()
    eventually(page.shows_focus)
    press(page, "g", "5", "Enter")
    expect(page.generation).to_have_text("5")
    eventually(page.shows_focus)
    press(page, "b")
    page.field("Width").fill("120")
    tab_to(page, "Resize")
    press(page, "Enter")
    eventually(lambda: page.board().size[0] == 120)
    expect(page.button("Resize")).to_be_focused()
    press(page, "Escape")
    eventually(page.shows_focus)


def test_a_drawer_s_title_shows_the_focus_after_a_key_and_not_after_a_click(page):
    title = page.tab.locator("#drawer-title")
    page.click("Board")
    expect(title).to_be_focused()
    assert not page.shows_focus()
    press(page, "Escape", "i")
    expect(title).to_have_text("History")
    expect(title).to_be_focused()
    assert page.shows_focus()


def test_backspace_goes_back_and_deletes_nothing(page):
    page.show(BOARD)
    press(page, "n", "ControlOrMeta+a")
    expect(page.generation).to_have_text("1")
    press(page, "Backspace")
    expect(page.generation).to_have_text("0")
    page.has_cells(BLOCKS)
    press(page, "ControlOrMeta+Backspace")
    page.has_cells(set())


def test_a_selection_that_is_dragged_over_the_seam_keeps_its_cells(visit):
    page = visit(**CLIPBOARD)
    page.show(TORUS)
    at = page.finder()
    page.click("Select")
    page.drag(at(5, 5), at(7, 7))
    for start, end, left in ((6, 6), (19, 6), 18), ((0, 6), (-16, 6), 2):
        page.drag(at(*start), at(*end))
        eventually(lambda left=left: live(page.board()) == {(x % 20, y) for x, y in drawn(GLIDER, (left, 5))})
        expect(page.tab.locator("#readout")).to_contain_text("3 × 3, 5 alive")
        page.click("Copy")
        assert "bo$2bo$3o!" in page.tab.evaluate("navigator.clipboard.readText()")


def test_the_board_drawer_forgets_a_refused_rule_and_remembers_the_size(page):
    page.show(TORUS)
    page.click("Board")
    page.field("Rule").fill("nonsense")
    press(page, "Enter")
    expect(page.tab.get_by_role("alert")).to_be_visible()
    page.choose("Infinite")
    eventually(lambda: page.board().size is None)
    expect(page.tab.get_by_role("alert")).to_contain_text("nonsense")
    page.choose("Wrap")
    eventually(lambda: page.board().size == (20, 20))
    expect(page.tab.get_by_role("alert")).to_be_hidden()
    expect(page.field("Rule")).to_have_value("B3/S23")


def test_going_back_across_a_change_of_rule_and_edges_says_so(page):
    page.show(TORUS)
    page.click("Step", "Board", "Born with 6")
    page.choose("Dead")
    page.click("Back")
    expect(page.messages).to_contain_text("the board has the rule Life and edges that wrap.")


def test_a_notice_goes_with_the_board_that_it_was_about(page):
    page.show(f"#CXRLE Pos={2**62 - 4},0\nbo$2bo$3o!")
    page.speed.fill("9")
    page.click("Play")
    expect(page.messages).to_contain_text("Paused at generation")
    page.click("Reset")
    expect(page.messages).to_be_empty()


def test_a_phone_can_paste_just_after_copying(visit):
    page = visit(**PHONE)
    page.show(BOARD)
    at = page.finder()
    page.click("Select")
    page.drag(at(7, 4), at(10, 7))
    page.click("Copy")
    expect(page.field("Paste a pattern")).to_be_in_viewport(ratio=1)
    page.click("Paste")
    page.mouse.click(*at(15, 15))
    page.has_cells(BLOCKS | drawn("## / ##", (14, 14)))


def test_the_chart_is_drawn_when_the_browser_s_language_is_not_a_valid_tag(visit):
    page = visit(script="Object.defineProperty(Navigator.prototype, 'language', {get: () => 'en-US@posix'})")
    page.click("Step", "History")
    expect(page.tab.locator("#chart canvas")).to_be_visible()
