import json
import re
import zlib

import pytest
from playwright.sync_api import expect

from tests.browser.page import ACCENT, CELL
from tests.support.oracle import GLIDER, drawn, live, moved
from tests.support.waiting import eventually

FITTED_CELL_PIXELS = 24


@pytest.fixture
def drawer(gun):
    gun.click("Board")
    return gun


def go_to(page, text):
    if not page.field("Go to generation…").is_visible():
        page.click("History")
    page.field("Go to generation…").fill(text)
    page.click("Go")


def record_scales(page):
    """Reload the page, and return a list that gains the log2 scale of each frame that it receives."""
    scales = []

    def record(message):
        if isinstance(message, bytes):
            header = zlib.decompress(message, -zlib.MAX_WBITS).partition(b"\n")[0]
            scales.append(json.loads(header)["view"]["log2_scale"])

    page.tab.on("websocket", lambda socket: socket.on("framereceived", record))
    page.tab.reload()
    expect(page.generation).to_have_text("0")
    return scales


def test_the_rule_as_a_sentence_a_preset_and_text(drawer):
    sentence, text = drawer.tab.locator("#rule-sentence"), drawer.field("Rule")
    expect(sentence).to_have_text("Born with 3 neighbours, survives with 2 or 3")
    drawer.click("Born with 6")
    expect(drawer.button("Choose a rule")).to_have_text("HighLife")
    expect(text).to_have_value("B36/S23")
    drawer.click("Choose a rule", "Seeds")
    expect(sentence).to_have_text("Born with 2 neighbours, never survives")
    text.fill("B03/S/3")
    text.press("Enter")
    expect(drawer.tab.get_by_role("alert")).to_contain_text("B0")
    text.fill("day and night")
    text.press("Enter")
    expect(sentence).to_have_text("Born with 3, 6, 7 or 8 neighbours, survives with 3, 4, 6, 7 or 8")
    expect(drawer.tab.get_by_role("alert")).to_be_hidden()
    assert str(drawer.board().rule) == "B3678/S34678"
    expect(drawer.button("Rule: Day & Night")).to_be_visible()

    drawer.click("Choose a rule", "Just Friends")
    expect(sentence).to_have_text("Born with 2* neighbours, survives with 1 or 2")
    expect(drawer.button("Born with 2")).to_have_attribute("aria-pressed", "mixed")
    drawer.click("Survives with 0")
    expect(text).to_have_value("B2-a/S012")
    drawer.click("Born with 2")
    expect(text).to_have_value("B2/S012")
    text.fill("b1/sv")
    text.press("Enter")
    expect(drawer.button("Born with 5")).to_be_hidden()
    drawer.click("Survives with 4")
    expect(text).to_have_value("B1/S4V")
    text.fill("MAPAAD//w")
    text.press("Enter")
    expect(sentence).to_contain_text("its own fate")
    expect(drawer.tab.locator("#other-rule")).to_have_text(re.compile("^Rule: MAP.{16}…$"))


def test_a_new_board_clears_the_drawer_s_questions_and_half_typed_values(drawer):
    drawer.field("Width").fill("5")
    drawer.click("Resize")
    expect(drawer.button("Cut them off")).to_be_visible()
    drawer.show("x = 1, y = 1, rule = B3/S23:P96,20\no!")
    expect(drawer.button("Cut them off")).to_be_hidden()
    expect(drawer.field("Width")).to_have_value("96")


def test_after_a_leap_in_time_the_view_finds_the_pattern_and_keys_work(page):
    page.show("bo$2bo$3o!")
    page.keyboard.press("g")
    page.keyboard.type("4000\n")
    expect(page.generation).to_have_text("4000")
    eventually(lambda: page.box_of(CELL) is not None)
    page.keyboard.press("PageDown")
    expect(page.generation).to_have_text("4001")


def test_resizing_keeps_the_cells_and_asks_before_cutting_any(drawer):
    gun = live(drawer.board())
    drawer.field("Width").fill("100")
    drawer.click("Resize")
    eventually(lambda: drawer.board().size == (100, 54))
    drawer.has_cells(moved(gun, 2, 0))
    drawer.field("Width").fill("32")
    drawer.click("Resize")
    warning = drawer.tab.get_by_role("alert")
    expect(warning).to_contain_text("4 live cells would be cut off.")
    assert drawer.board().size == (100, 54)
    frame = drawer.box_of(ACCENT)
    assert (frame[2] - frame[0]) / (frame[3] - frame[1]) == pytest.approx(32 / 54, abs=0.01)

    drawer.mouse.click(frame[2] + 200, frame[3] - 50)
    expect(warning).to_contain_text("5 live cells would be cut off.")
    drawer.field("Width").fill("36")
    expect(warning).to_contain_text("1 live cell would be cut off.")
    drawer.click("Cut them off")
    eventually(lambda: (drawer.board().size, drawer.board().population) == ((36, 54), 36))
    expect(warning).to_be_hidden()


def test_changing_edges_keeps_the_cells_or_says_beforehand_what_would_go(drawer):
    gun = live(drawer.board())
    for name in ("Wrap", "Infinite", "Dead", "Infinite"):
        drawer.choose(name)
        eventually(lambda name=name: drawer.board().edges == name.lower())
        drawer.has_cells(gun)
    go_to(drawer, "60,000")
    expect(drawer.generation).to_have_text("60000")
    drawer.click("Board")
    drawer.choose("Wrap")
    expect(drawer.tab.get_by_role("alert")).to_contain_text("would be cut off")
    expect(drawer.tab.get_by_role("radio", name="Infinite")).to_be_checked()


def test_a_glider_is_followed_and_painted_on_exactly_far_past_2_to_the_53(drawer):
    drawer.show("bo$2bo$3o!")
    drawer.click("Keep in view")
    target = 2**62 + 4
    go_to(drawer, str(target))
    expect(drawer.generation).to_have_text(str(target))
    eventually(lambda: drawer.box_of(CELL) is not None)
    drawer.click("Keep in view", "Fit")
    eventually(lambda: (box := drawer.box_of(CELL)) is not None and box[2] - box[0] > 2.9 * FITTED_CELL_PIXELS)
    corner = target // 4
    drawer.mouse.click(*drawer.finder()(corner, corner))
    drawer.has_cells(drawn(GLIDER, (corner, corner)) | {(corner, corner)})


def test_lone_gliders_show_from_far_away_and_zooming_sharpens_them(page):
    scales = record_scales(page)
    page.show(f"bo{2**40}bo$2bo{2**40}bo$3o{2**40 - 2}b3o!")
    eventually(lambda: (page.pixels().max(axis=2) < 140).any() and scales[-1] > 20)
    ys, xs = (page.pixels().max(axis=2) < 140).nonzero()
    assert xs.max() - xs.min() > 800
    page.mouse.move(float(xs.min()) + 1, float(ys.mean()))
    for _ in range(30):
        ys, xs = (page.pixels().max(axis=2) < 200).nonzero()
        near = xs < xs.min() + 100
        page.mouse.move(xs[near].mean() + 0.5, ys[near].mean() + 0.5)
        finer = max(scales[-1] - 2, 0)
        page.mouse.wheel(0, -600)
        # Playwright delivers the socket's messages only during a call to the page.
        eventually(lambda finer=finer: page.tab.evaluate("true") and scales[-1] <= finer)
        if (box := page.box_of(CELL)) is not None and box[3] - box[1] > 20:
            break
    assert box[2] - box[0] == pytest.approx(box[3] - box[1], abs=2)


def test_panning_answers_from_the_last_frame_before_the_server_does(page):
    held = []

    def relay(socket):
        server = socket.connect_to_server()
        server.on_message(lambda message: None if held else socket.send(message))

    page.tab.route_web_socket("**/socket.io/**", relay)
    page.tab.reload()
    eventually(lambda: page.box_of(CELL) is not None)
    before = page.box_of(CELL)
    held.append(True)
    page.drag((600, 400), (640, 430), button="middle")
    assert list(page.box_of(CELL) - before) == [40, 30, 40, 30]


def test_go_to_shows_progress_and_can_be_cancelled(drawer):
    go_to(drawer, "soon")
    expect(drawer.tab.get_by_role("alert")).to_contain_text("not a count of generations")
    go_to(drawer, "10^13")
    expect(drawer.messages).to_contain_text("Going to generation 10,000,000,000,000")
    eventually(lambda: float(drawer.tab.get_by_role("progressbar").get_attribute("value")) > 0)
    drawer.click("Cancel")
    expect(drawer.tab.get_by_role("progressbar")).to_be_hidden()
    eventually(lambda: 0 < drawer.number() == drawer.board().generation)


def test_a_board_that_cannot_go_on_pauses_and_says_why(drawer):
    drawer.show("bo$2bo$3o!")
    go_to(drawer, "10^30")
    expect(drawer.messages).to_contain_text("past the limit of the plane")
    expect(drawer.population).to_have_text("5")


def test_random_on_the_plane_fills_the_middle_of_the_view(page):
    page.show(f"#CXRLE Pos={2**60},5\no!")
    page.click("Random")
    eventually(lambda: int(page.population.text_content()) > 50)
    assert abs(page.board().bounds.x - 2**60) < 50
