import re

import numpy as np
import pytest
from playwright.sync_api import expect

from lifeboard import loads
from lifeboard.learn.lessons.built_in import built_in_lessons
from lifeboard.life.geometry import Rect
from tests.browser.page import ACCENT, CELL, PHONE, SIGNAL
from tests.support.fake_room import BLINKER
from tests.support.waiting import eventually


@pytest.fixture
def blinker(page):
    page.show(BLINKER)
    page.click("Learn")
    return page


@pytest.mark.parametrize("device", [{}, PHONE], ids=["mouse", "finger"])
@pytest.mark.main_flow
def test_why_this_cell(visit, device):
    page = visit(**device)
    page.show(BLINKER)
    page.click("Learn", "Why this cell?")
    at, point = page.finder(), page.tab.touchscreen.tap if device else page.mouse.move
    for cell, words in (
        ((1, 2), "1 live neighbour: dies of under-population"),
        ((2, 1), "reproduction"),
        ((0, 2), "beyond the edge"),
    ):
        point(*at(*cell))
        expect(page.tab.locator("#why")).to_contain_text(words)
    expect(page.population).to_have_text("3")
    assert page.box_of(SIGNAL) is not None


def test_overlays_show_counts_births_and_deaths(blinker):
    blinker.click("Why this cell?")
    at, plain = blinker.finder(), blinker.pixels()
    blinker.field("Births and deaths").check()
    eventually(lambda: blinker.box_of(SIGNAL) is not None)
    assert blinker.box_of(SIGNAL)[[0, 2]] == pytest.approx([at(0.5, 0)[0], at(3.5, 0)[0]], abs=4)
    assert blinker.box_of(ACCENT)[[1, 3]].mean() == pytest.approx(at(2, 2)[1], abs=4)
    blinker.field("Births and deaths").uncheck()
    blinker.field("Neighbour counts").check()
    eventually(lambda: blinker.box_of(SIGNAL) is None and (blinker.pixels() != plain).any())


def test_in_place_step_by_step(blinker):
    blinker.click("Write it yourself")
    blinker.choose("In place, step by step")
    blinker.click(*["Next cell"] * 8)
    marks, line = blinker.tab.get_by_role("table", name="with marks"), blinker.tab.locator(".walk [aria-current]")
    expect(line).to_have_text("row[x] = BORN")
    assert "".join(marks.inner_text().split()) == "00000" + "00200" + "01110" + "00000" * 2
    blinker.keyboard.press("PageUp")
    expect(line).to_contain_text("if neighbours == 3")
    blinker.click("Next cell", "Next cell")
    expect(blinker.tab.locator("#walk-naive")).to_contain_text("First wrong at row 1, column 3. It counts 3, not 2")
    blinker.click("Next cell", "Next cell", "Next cell", "Previous line", "Previous line")
    expect(line).to_contain_text("live_neighbours(board, y)")
    assert "".join(blinker.tab.locator("#walk-count").inner_text().split()) == "Neighbours02031000%200011000=2"
    trick = blinker.tab.locator(".walk .called", has_text="a % 2")
    expect(trick).to_be_in_viewport(ratio=1)
    assert trick.evaluate("line => parseFloat(getComputedStyle(line).fontSize)") >= 18
    progress = blinker.tab.get_by_role("slider", name="Progress")
    progress.fill(str(int(progress.get_attribute("max")) - 2))
    blinker.click("Run")
    expect(blinker.tab.locator("#walk-step")).to_contain_text("Done")
    assert "".join(marks.inner_text().split()) == "00000" + "00100" * 3 + "00000"


def test_in_place_says_why_it_cannot_be_shown(page):
    page.show("o30bo!")
    page.keyboard.press("Control+a")
    page.click("Learn", "Write it yourself")
    page.choose("In place, step by step")
    expect(page.tab.locator("#program")).to_contain_text("Select at most 12 × 12 cells")


def test_predicting_alone(blinker):
    bounds = blinker.board().bounds
    blinker.click("Predict, then reveal", "Start")
    expect(blinker.button("Play")).to_be_hidden()
    at = blinker.finder(bounds)
    blinker.drag(at(2, 1), at(2, 2), at(3, 2))
    blinker.click("Reveal")
    expect(blinker.tab.locator("#tally")).to_have_text(re.compile(r"2 right\s*1 missed\s*1 extra"))
    blinker.mouse.move(*at(1, 2))
    expect(blinker.tab.locator(".pointed")).to_contain_text("dies of under-population")
    blinker.click("Step to it")
    expect(blinker.generation).to_have_text("1")
    blinker.has_cells({(2, 1), (2, 2), (2, 3)})


def test_naming_what_is_there(page):
    page.show("b2o$2o$bo!")
    page.keyboard.press("g")
    page.keyboard.type("1103\n")
    expect(page.messages).to_contain_text("Settled at generation 1,103")
    page.click("Learn", "Name what is there")
    names = [r"block\s*8", r"glider\s*6", r"beehive\s*4", r"blinker\s*4", r"boat\s*1", r"loaf\s*1", r"ship\s*1"]
    expect(page.tab.locator("#objects button")).to_have_text([re.compile(name) for name in names])
    page.tab.get_by_role("button", name="loaf").click()
    left, top, right, bottom = page.box_of(SIGNAL)
    assert right - left == pytest.approx(bottom - top, abs=1)


def test_a_verdict_lasts_as_long_as_its_drawing(page):
    verdict = page.tab.locator("#verdict")
    page.click("Learn", "Challenges", "Next step")
    expect(page.tab.locator("#step-title")).to_contain_text("Make something that blinks")
    expect(page.population).to_have_text("0")
    page.mouse.click(400, 300)
    expect(page.population).to_have_text("1")
    (x, y), at = page.board().cells()[0], page.finder()
    page.drag(at(x + 1, y), at(x + 2, y))
    page.tab.route("**/lesson/work", lambda route: route.abort(), times=1)
    page.click("Check my try")
    expect(page.messages).to_contain_text("not saved yet")
    expect(verdict).to_contain_text("Solved!")
    page.click("Step")
    expect(page.generation).to_have_text("1")
    expect(verdict).to_contain_text("Solved!")
    for change in "Clear", "Random":
        page.click(change)
        expect(verdict).to_have_text("An earlier try solved this one.")
        page.click("Undo", "Check my try")
        expect(verdict).to_contain_text("Solved!")
    page.click("Undo")
    expect(verdict).not_to_contain_text("Solved!")
    page.click("End the lesson", "Learn", "Lessons", "Challenges")
    expect(page.tab.locator("#drawer .solved")).to_have_count(1)


@pytest.mark.parametrize("is_guest", [False, True])
def test_alone_challenges_start_at_once_and_keep_their_drawings(visit, is_guest):
    page = host = visit(preferences={"solved": [built_in_lessons()["challenges"].steps[0].id]})
    if is_guest:
        page = visit(host.tab.url, preferences={"solved": [built_in_lessons()["challenges"].steps[0].id]})
        host.click("Class", "Everyone on their own board")
        expect(page.button("Play")).to_be_visible()
    title = page.tab.locator("#step-title")
    page.click("Learn", "Challenges")
    expect(title).to_contain_text("2 of 8")
    expect(page.population).to_have_text("0")
    page.mouse.click(400, 300)
    expect(page.population).to_have_text("1")
    page.click("Learn", "Take the tour")
    expect(title).to_contain_text("1 of 18")
    page.click("Learn", "Challenges")
    expect(title).to_contain_text("2 of 8")
    expect(page.population).to_have_text("1")


def test_predicting_across_the_edges_of_a_torus(page):
    page.show("x = 100, y = 80, rule = B3/S23:T100,80\n2o97bo!")
    whole = page.box_of(CELL)
    page.click("Learn", "Predict, then reveal", "Start")
    expect(page.button("Reveal")).to_be_visible()
    eventually(lambda: (box := page.box_of(CELL)) is not None and box[2] - box[0] > 2.9 * (box[3] - box[1]) > 99)
    at = page.finder(Rect(0, 0, 3, 1))
    page.drag(at(1, -1), at(1, 1))
    page.click("Reveal")
    expect(page.tab.locator("#tally")).to_have_text(re.compile(r"3 right\s*0 missed\s*0 extra"))
    page.click("End the prediction")
    eventually(lambda: np.array_equal(page.box_of(CELL), whole))


def test_the_view_comes_back_after_the_tour_a_prediction_and_an_undo(blinker):
    blinker.click("Close", "Zoom out", "Zoom out")
    before = blinker.box_of(CELL)

    def comes_back(*names):
        eventually(lambda: not np.array_equal(blinker.box_of(CELL), before))
        blinker.click(*names)
        eventually(lambda: np.array_equal(blinker.box_of(CELL), before))

    blinker.click("Learn", "Predict, then reveal", "Start")
    comes_back("End the prediction")
    blinker.click("Learn", "Take the tour", "Next step")
    expect(blinker.tab.locator("#lesson")).to_contain_text(re.compile(r"Born next\s*Dies next"))
    comes_back("End the lesson")
    blinker.show("5o!")
    comes_back("Undo")


@pytest.mark.parametrize("size", [(360, 640), (640, 360)], ids=["upright", "sideways"])
def test_what_matters_is_in_sight_on_a_phone(visit, size):
    page = visit(**PHONE | {"size": size})
    joining = {"links": [{"url": "http://a.test:1/r/x", "network": "Wi-Fi"}], "reach": "network", "may_stop": True}
    page.tab.route("**/share", lambda route: route.fulfill(json=joining))
    page.click("Share")
    expect(page.button("Stop sharing")).to_be_in_viewport(ratio=1)
    page.click("Close")
    page.show("3o6bo9$8b2o!")
    page.click("Learn", "Write it yourself")
    page.choose("In place, step by step")
    page.click("Next cell")
    expect(page.tab.locator(".walk td").first).to_have_css("font-size", "10px")
    expect(page.tab.locator(".walk [aria-current]")).to_be_in_viewport(ratio=1)
    assert page.tab.locator(".walk pre").evaluate("code => code.scrollWidth <= code.clientWidth")
    page.keyboard.press("Escape")
    page.click("Take the tour", "Next step")
    for _ in range(12):
        page.keyboard.press("PageDown")
    expect(page.messages).to_contain_text("period 3")
    _, top, _, bottom = page.box_of(CELL)
    assert top + 80 < bottom < page.messages.bounding_box()["y"]


def test_checking_pasted_output(blinker):
    report = blinker.tab.locator("#report")
    blinker.click("Write it yourself")
    blinker.choose("Check pasted output")
    blinker.field("The start").fill(BLINKER)
    file = {"name": "out.txt", "mimeType": "text/plain", "buffer": BLINKER.encode("utf-16")}
    blinker.tab.set_input_files("#check-answer-file", file)
    expect(blinker.field("What your program printed")).to_have_value(BLINKER)
    blinker.click("Check")
    expect(report).to_contain_text(re.compile("4 cells differ.*a generation too few.*under-population", re.S))
    blinker.field("Generations").fill("2")
    expect(report).to_have_text("")
    blinker.click("Check")
    expect(report).to_contain_text("Right")
    blinker.tab.set_input_files("#check-answer-file", file | {"buffer": b"[[0]]"})
    expect(report).to_have_text("")
    blinker.field("The start").fill("<b>")
    blinker.click("Check")
    expect(report).to_contain_text("The start cannot be read")


def test_a_right_answer_says_what_it_did_not_try_and_the_test_board_tries_it(page):
    page.click("Learn", "Write it yourself")
    page.choose("Check pasted output")
    page.field("The start").fill("[[0,0,0],[1,1,1],[0,0,0]]")
    page.field("What your program printed").fill("OXO\nOXO\nOXO")
    page.click("Check")
    expect(page.tab.locator("#report")).to_contain_text("never has a dead cell with 0, 1, 4")
    page.click("Use the test board")
    expect(page.tab.locator("#report")).to_be_empty()
    board = loads(page.field("The start").input_value(), rule="B3/S234")
    board.advance()
    page.field("What your program printed").fill(board.dumps())
    page.click("Check")
    expect(page.tab.locator("#report")).to_contain_text("B3/S234")
