"""What a newcomer meets, on each kind of screen."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.page import CELL, PHONE, TABLET
from tests.support.oracle import live, oracle
from tests.support.waiting import eventually

SCREENS = {
    "desktop": {"size": (1280, 720)},
    "small window": {"size": (800, 600), "device_scale_factor": 1.25},
    "phone": PHONE | {"size": (390, 720)},
    "small phone": PHONE,
    "phone on its side": PHONE | {"size": (844, 390)},
    "small phone on its side": PHONE | {"size": (640, 360)},
    "tablet": TABLET,
}
each_screen = pytest.mark.parametrize("device", SCREENS.values(), ids=SCREENS)
FREE_CORNERS = """() => {
    const points = [];
    for (let y = 1; y < innerHeight; y += 4) for (let x = 1; x < innerWidth; x += 4) points.push([x, y]);
    const farthest = ([a, b]) => points
        .sort((p, q) => a * (q[0] - p[0]) + b * (q[1] - p[1]))
        .find((point) => document.elementFromPoint(...point).id === "board");
    return [[1, 1], [1, -1], [-1, 1], [-1, -1]].map(farthest);
}"""


def control_boxes(page):
    controls = page.tab.locator("button:visible, input:visible")
    return controls.evaluate_all("all => all.map((control) => control.getBoundingClientRect().toJSON())")


@each_screen
def test_the_greeting_and_the_controls_suit_the_screen(visit, device):
    page = visit(**device)
    check_greeting(page, device)
    check_controls(page, device)


def check_greeting(page, device):
    """It is paused, whole in view, and has cells that suit the pointer."""
    board, at = page.board(), page.finder()
    assert page.cell_pixels() == pytest.approx(20 if "has_touch" in device else 12, abs=1)
    assert (board.generation, oracle(live(board)) != live(board)) == (0, True)
    expect(page.messages).to_have_text("Drag to draw cells, then press Play.")
    expect(page.button("Undo")).to_be_disabled()
    on_top = "points => points.map(point => document.elementFromPoint(...point).id)"
    assert set(page.tab.evaluate(on_top, [at(int(x), int(y)) for x, y in live(board)])) == {"board"}
    pixels = page.pixels()
    middle_row = pixels[len(pixels) // 2 + 5]
    assert len(np.unique(middle_row[(middle_row != CELL).any(axis=1)], axis=0)) > 1, "No grid lines show."


@each_screen
def test_on_a_new_board_the_farthest_free_points_take_a_stroke(visit, server, device):
    page = visit(f"{server.url}/new", **device)
    for count, point in enumerate(page.tab.evaluate(FREE_CORNERS), 1):
        page.mouse.click(*point)
        expect(page.population).to_have_text(str(count))


def check_controls(page, device):
    """They are few, in sight, apart and large enough."""
    boxes, (width, height) = control_boxes(page), device["size"]
    # Text and Mirror, which an upright phone shows, are not counted.
    assert 16 <= page.tab.locator("button:visible:not(.toy)").count() <= (18 if min(width, height) < 500 else 22)
    for name in "Play", "Step", "Back", "Undo", "Clear", "Random", "Zoom in", "Zoom out", "Colours":
        expect(page.button(name)).to_be_visible()
    for index, box in enumerate(boxes):
        assert 0 <= box["x"] <= width - box["width"]
        assert 0 <= box["y"] <= height - box["height"]
        assert min(box["width"], box["height"]) >= (44 if "has_touch" in device else 32)
        for other in boxes[:index]:
            apart = [
                abs(2 * (box[at] - other[at]) + box[side] - other[side]) >= box[side] + other[side] - 1
                for at, side in (("x", "width"), ("y", "height"))
            ]
            assert any(apart), (box, other)


def test_a_desktop_has_share_in_sight_and_a_tablet_has_words(page, visit):
    expect(page.button("Share")).to_be_visible()
    expect(page.tab.locator("#speed-value")).to_have_text("10 steps a second")
    tablet = visit(**TABLET)
    for name in "Patterns", "Learn":
        expect(tablet.button(name).get_by_text(name)).to_be_visible()


def test_a_tap_that_is_off_centre_and_slips_sets_just_that_cell(visit):
    page = visit(**PHONE)
    cells, at = live(page.board()), page.finder()
    for cell, miss in ((3, 2), (6, -6)), ((9, 3), (-7, 7)), ((14, 2), (7, 7)):
        page.tap(*at(*cell), miss, slip=(4, 4))
        page.has_cells(cells := cells | {cell})


def test_turning_the_phone_remakes_an_unchanged_board_but_never_a_drawing(visit):
    page = visit(**PHONE)
    upright = page.board().size
    page.tab.set_viewport_size({"width": 640, "height": 360})
    eventually(lambda: page.board().size[0] > page.board().size[1])
    page.tab.set_viewport_size({"width": 360, "height": 640})
    eventually(lambda: page.board().size == upright and page.population.text_content() == "15")
    cells = live(page.board()) | {(3, 2)}
    page.tap(*page.finder()(3, 2))
    page.has_cells(cells)
    page.tab.set_viewport_size({"width": 640, "height": 360})
    page.tab.reload()
    page.has_cells(cells)
    assert page.board().size == upright


def test_on_a_teacher_s_wide_board_a_guest_s_tap_zooms_in_and_the_next_draws(page, visit):
    guest = visit(page.tab.url, **PHONE)
    page.click("Share")
    page.field("Guests can draw").check()
    expect(guest.button("Pencil")).to_be_visible()
    cells, bounds = live(page.board()), page.board().bounds
    x, y = guest.finder(bounds)(53, 44)
    guest.tap(x, y, miss=(0, 0))
    expect(guest.messages).to_contain_text("Zoomed in")
    page.has_cells(cells)
    guest.tap(x, y, miss=(0, 0))
    expect(page.population).to_have_text(str(len(cells) + 1))
    ((drawn_x, drawn_y),) = live(page.board()) - cells
    assert (drawn_x, drawn_y) == pytest.approx((53, 44), abs=1)
    assert page.board().size[0] > 100


def test_a_stroke_off_the_board_says_why_nothing_happened(page):
    page.click("Zoom out", "Zoom out")
    population = page.population.text_content()
    page.drag((120, 300), (150, 340))
    expect(page.messages).to_contain_text("off the edge of the board")
    expect(page.population).to_have_text(population)


def test_reset_brings_the_view_back_to_the_drawing(page):
    page.show("bo$2bo$3o!")
    page.click("Zoom in")
    page.pixels()
    before = page.box_of(CELL)
    page.keyboard.press("g")
    page.keyboard.type("100000\n")
    expect(page.generation).to_have_text("100000")
    page.click("Close", "Zoom out", "Zoom out", "Reset")
    expect(page.generation).to_have_text("0")
    eventually(lambda: np.array_equal(page.box_of(CELL), before))


def test_help_shows_gestures_to_a_finger_and_keys_to_a_mouse(page, visit):
    for one, has_keys in (page, True), (visit(**PHONE), False):
        one.click("Help")
        expect(one.tab.locator("#help")).to_contain_text("Zoom in" if has_keys else "Pinch")
        assert (one.tab.locator("#help kbd").count() > 0) == has_keys


def test_a_menu_folds_on_escape_on_a_second_click_and_on_a_press_elsewhere(page):
    for fold in lambda: page.keyboard.press("Escape"), page.button("More").click, page.tab.locator("h1").click:
        page.button("More").click()
        expect(page.button("My boards")).to_be_visible()
        fold()
        expect(page.button("My boards")).to_be_hidden()
    page.button("Select").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Escape")
    expect(page.button("More tools")).to_be_focused()


def test_help_leads_to_the_libraries_notices_which_name_their_holders(page):
    page.click("Help")
    notices = page.tab.request.get(page.tab.get_by_role("link", name="Notices").get_attribute("href")).text()
    assert ("Emscripten authors" in notices, "lit-html" in notices, "<copyright holders>" in notices) == (
        True,
        True,
        False,
    )


def test_a_guest_fetches_none_of_the_host_s_parts_until_made_a_host(page, visit):
    guest = visit(page.tab.url)
    fetched = "performance.getEntriesByType('resource').filter(({ name }) => name.includes('/teaching-')).length"
    assert (page.tab.evaluate(fetched), guest.tab.evaluate(fetched)) == (1, 0)
    page.click("Class")
    page.tab.get_by_role("button", name="More for").click()
    page.click("Make a host")
    expect(guest.messages).to_contain_text("You are a host now")
    guest.click("Class", "Results")
    expect(guest.tab.locator("#results")).to_contain_text("Run a lesson")
