"""Rules of many states, and joined edges, in the page."""

import numpy as np
import pytest
from playwright.sync_api import expect

from lifeboard.formats.colours.states import colours_on
from lifeboard.life.rules.parsing import parse_rule
from tests.browser.page import ACCENT, PHONE, SIGNAL
from tests.browser.test_lesson_writing import downloaded
from tests.browser.test_patterns import CLIPBOARD, TRANSFER
from tests.support.states import SAND, states_of
from tests.support.waiting import eventually

# The wire in two corners fixes where the board is on the screen.
CIRCUIT = "#CXRLE Pos=-8,-5\nx = 16, y = 10, rule = WireWorld:P16,10\nC2$2.BA2C7$15.C!"
START = {(0, 0): 3, (2, 2): 2, (3, 2): 1, (4, 2): 3, (5, 2): 3, (15, 9): 3}
PILE = "x = 1, y = 4, rule = Sand\nA3$B!\n"


def colour(state, rule="Wireworld", paper="#ffffff"):
    return tuple(bytes.fromhex(colours_on(paper, parse_rule(rule))[state][1:]))


def finder(page):
    left, top, right, bottom = eventually(lambda: (box := page.box_of(colour(3))) is not None and tuple(box))
    return lambda x, y: (left + (x + 0.5) * (right - left) / 16, top + (y + 0.5) * (bottom - top) / 10)


def has_states(page, cells):
    eventually(lambda: states_of(page.board()) == cells)


@pytest.fixture
def page(visit):
    page = visit(**CLIPBOARD)
    page.show(CIRCUIT)
    return page


def test_the_picker_has_a_picture_and_a_sentence_for_each_rule_and_life_has_no_palette(visit):
    page = visit()
    expect(page.tab.locator("#palette")).to_be_hidden()
    page.click("Board", "Choose a rule")
    for name in "Life", "Wireworld", "Langton's Ant":
        entry = page.button(name)
        eventually(lambda entry=entry: entry.locator("img").evaluate("image => image.naturalWidth") > 0)
        expect(entry.locator(".note")).not_to_be_empty()
    page.click("Brian's Brain")
    expect(page.tab.locator("#palette button")).to_have_text(["alive", "dying"])
    page.click("Survives with 3")
    expect(page.field("Rule")).to_have_value("3/2/3")


def test_a_rules_hint_goes_when_another_rule_is_chosen(visit):
    page = visit()
    page.click("Board", "Choose a rule", "Bosco's Rule")
    expect(page.messages).to_contain_text("Thin lines die")
    page.click("Choose a rule", "Coral")
    expect(page.button("Choose a rule")).to_have_text("Coral")
    assert page.button("See an example").count() == 0


def test_choosing_the_ant_clears_the_greeting_and_says_how_to_begin(visit):
    page = visit()
    page.click("Board", "Choose a rule", "Langton's Ant")
    expect(page.messages).to_contain_text("put an ant on it")
    expect(page.population).to_have_text("0")
    page.click("ant ←")
    page.mouse.click(500, 300)
    eventually(lambda: page.board().states().tolist() == [5])
    expect(page.tab.locator("#palette .chosen")).to_have_text("ant ←")
    page.click("See an example")
    expect(page.tab.locator("#caption")).to_contain_text("highway")


def test_the_tools_draw_the_chosen_state_and_the_pencil_rubs_out_only_its_own(page):
    at = finder(page)
    expect(page.button("wire")).to_have_attribute("aria-pressed", "true")
    page.drag(at(5, 2), at(7, 2))
    page.click("Eraser", "electron head")
    page.mouse.click(*at(7, 2))
    page.mouse.click(*at(3, 2))
    has_states(page, drawn := {cell: state for cell, state in START.items() if state != 1} | {(6, 2): 3, (7, 2): 1})
    page.click("electron tail", "Mirror left and right")
    page.keyboard.press("Escape")
    page.mouse.click(*at(6, 7))
    has_states(page, drawn | {(6, 7): 2, (10, 7): 2})
    page.click("Undo")
    has_states(page, drawn)
    page.tab.reload()
    eventually(lambda: (box := page.box_of(colour(1))) is not None and box[0] < at(7, 2)[0] < box[2])


def test_copy_paste_flip_and_a_stamp_keep_states(page):
    at = finder(page)
    page.click("Select")
    page.drag(at(2, 2), at(5, 3))
    page.keyboard.press("Control+c")
    expect(page.messages).to_contain_text("clipboard")
    copied = page.tab.evaluate("navigator.clipboard.readText()")
    assert copied == "x = 4, y = 1, rule = WireWorld\nBA2C!\n"
    page.tab.evaluate(TRANSFER, ["paste", copied, ""])
    expect(page.button("Open as board")).to_be_visible()
    page.click("Flip left to right")
    page.mouse.click(*at(8, 6))
    has_states(page, START | {(6, 6): 3, (7, 6): 3, (8, 6): 1, (9, 6): 2})


def test_a_rule_with_fewer_states_warns_first_and_the_warning_goes_with_its_board(page):
    warning = page.tab.locator("#rule-problem")
    page.click("Board", "Choose a rule", "Life")
    expect(warning).to_contain_text("5 cells are in states")
    page.click("Leave it as it is")
    expect(page.field("Rule")).to_have_value("WireWorld")
    page.click("Choose a rule", "Life")
    expect(warning).to_be_visible()
    page.click("Step")
    expect(warning).to_be_hidden()
    page.click("Back", "Choose a rule", "Life", "Change it anyway")
    has_states(page, dict.fromkeys(START, 1))
    expect(page.tab.locator("#palette")).to_be_hidden()
    page.tab.evaluate(TRANSFER, ["paste", CIRCUIT, ""])
    expect(page.messages).to_contain_text("That pattern is for the rule WireWorld")
    page.click("Undo")
    has_states(page, START)


def test_what_needs_two_states_says_why_not(page):
    page.show("3o!")
    page.click("Learn", "Why this cell?")
    page.show(CIRCUIT)
    expect(page.tab.locator("#why")).to_contain_text("WireWorld has 4 states")
    page.click("Back to the list")
    for name in "Why this cell?", "Name what is there", "Predict, then reveal":
        expect(page.button(name)).to_be_disabled()
        expect(page.button(name)).to_contain_text("Only under a rule like Life's")
    page.click("Export")
    page.field("Format").select_option("cells")
    expect(page.tab.locator("#drawer")).to_contain_text("Plaintext cannot hold the 4 states")


def test_a_missing_rule_is_named_and_dropping_it_opens_the_pattern_which_a_lesson_then_keeps(page):
    page.tab.evaluate(TRANSFER, ["drop", PILE, "pile.rle"])
    expect(page.messages).to_contain_text("Sand.rule")
    page.tab.evaluate(TRANSFER, ["drop", SAND.replace("n_states:3", "n_states:0"), "Sand.rule"])
    expect(page.messages).to_contain_text("Line 4")
    page.tab.evaluate(TRANSFER, ["drop", SAND, "Sand.rule"])
    expect(page.tab.locator("#palette button")).to_have_text(["grain", "rock"])
    has_states(page, {(0, 0): 1, (0, 3): 2})
    page.click("Learn", "Lessons", "New lesson")
    page.click("Add this board as a step")
    expect(page.tab.locator(".step-picture path").first).to_be_attached()
    expect(page.tab.locator("#lesson-saved")).to_have_text("Saved")
    page.click("Finish editing")
    (step,) = downloaded(page).steps
    assert (step.rule, step.table, step.cells.split()) == ("Sand", SAND, ["A", ".", ".", "B"])


def test_a_pasted_rule_asks_before_it_merges_states(page):
    page.tab.evaluate(TRANSFER, ["paste", SAND, ""])
    expect(page.messages).to_contain_text("4 cells are in states")
    page.click("Change it anyway")
    expect(page.tab.locator("#other-rule")).to_have_text("Rule: Sand")


def test_guests_take_sides_and_the_wall_keeps_their_colours(visit):
    host = visit()
    host.show("x = 1, y = 1, rule = Immigration:P12,12\nA!")
    guests = [visit(host.tab.url, **PHONE, color_scheme=scheme) for scheme in ("light", "dark")]
    expect(guests[0].tab.locator("#palette p span")).to_have_text(["red (you)", "blue"])
    eventually(lambda: guests[1].box_of(colour(1, "Immigration", "#000000")) is not None)
    host.click("Share")
    host.field("Guests can draw").check()
    host.click("Close")
    for guest, x in zip(guests, (100, 260), strict=True):
        expect(guest.button("Pencil")).to_be_visible()
        guest.tap(x, 230)
    expect(host.tab.locator("#palette b")).to_have_text(["2", "1"])
    host.click("Class", "Everyone on their own board")
    expect(host.tab.locator(".tile img")).to_have_count(2)
    expect(host.tab.locator(".tile .tinted")).to_have_count(0)


def test_joined_edges_are_chosen_under_wrap_and_shown_by_arrows(visit):
    def points_right(is_top):
        """An arrowhead has more of its pixels towards its base."""
        pixels = (page.pixels() == SIGNAL).all(axis=2)
        _, xs = np.nonzero(pixels[:360] if is_top else pixels[360:])
        return len(xs) and ("right" if xs.mean() < (xs.min() + xs.max()) / 2 else "left")

    page = visit()
    page.click("Board")
    expect(page.field("Joined as")).to_be_hidden()
    page.choose("Wrap")
    page.field("Joined as").select_option("klein")
    eventually(lambda: (points_right(True), points_right(False)) == ("right", "left"))
    page.field("Twist the left and right sides").check()
    eventually(lambda: page.board().edges == "klein-sideways")
    page.field("Joined as").select_option("shifted")
    page.field("Shift").fill("-3")
    page.keyboard.press("Enter")
    eventually(lambda: page.board().edges == "wrap-3")
    page.field("Joined as").select_option("sphere")
    eventually(lambda: page.board().edges == "sphere" and len(set(page.board().size)) == 1)
    assert page.box_of(ACCENT) is not None
    page.field("Joined as").select_option("wrap")
    eventually(lambda: page.box_of(SIGNAL) is None)


def test_a_pasted_ant_turns_before_it_is_placed(visit):
    page = visit(**CLIPBOARD)
    page.show("x = 0, y = 0, rule = Langtons-Ant:P16,10\n!")
    page.tab.evaluate("text => navigator.clipboard.writeText(text)", "x = 1, y = 1, rule = Langtons-Ant\nB!")
    page.keyboard.press("ControlOrMeta+v")
    page.click("Rotate right")
    page.mouse.click(*(side / 2 for side in page.tab.viewport_size.values()))
    eventually(lambda: page.board().states().tolist() == [3])
