import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.page import ACCENT, CELL, PHONE
from tests.support.oracle import drawn
from tests.support.waiting import eventually

# Two blocks. They never change, so tests can locate other cells on the screen from them.
BLOCKS = drawn("## / ##", (8, 5)) | drawn("## / ##", (20, 13))
BOARD = "x = 30, y = 20, rule = B3/S23:P30,20\n5$8b2o$8b2o7$20b2o$20b2o!"


@pytest.fixture
def blocks(page):
    page.show(BOARD)
    return page


@pytest.mark.main_flow
def test_the_first_cell_decides_between_drawing_and_erasing(blocks):
    at = blocks.finder()
    blocks.drag(at(8, 5), at(14, 5))
    blocks.has_cells(BLOCKS - {(8, 5), (9, 5)})
    blocks.drag(at(7, 6), at(10, 6))
    blocks.has_cells(BLOCKS - {(8, 5), (9, 5)} | {(7, 6), (10, 6)})


def test_on_a_running_board_ink_stays_and_lands_whole_on_release(blocks):
    at = blocks.finder()
    blocks.click("Play")
    blocks.drag(at(14, 2), at(15, 2), at(15, 3), at(14, 3), release=False)
    drawn_at = blocks.number()
    eventually(lambda: blocks.number() > drawn_at + 3)
    assert blocks.box_of(ACCENT).reshape(2, 2).mean(axis=0) == pytest.approx(at(14.5, 2.5), abs=2)
    blocks.has_cells(BLOCKS)
    blocks.mouse.up()
    blocks.has_cells(BLOCKS | drawn("## / ##", (14, 2)))
    eventually(lambda: blocks.box_of(ACCENT) is None)


def test_escape_drops_a_stroke(blocks):
    at = blocks.finder()
    blocks.drag(at(2, 2), at(5, 2), release=False)
    blocks.keyboard.press("Escape")
    blocks.mouse.up()
    blocks.mouse.click(*at(0, 0))
    blocks.has_cells(BLOCKS | {(0, 0)})


@pytest.mark.parametrize("ratio", [1, 1.25, 2.625])
@pytest.mark.parametrize("wheel", [0, 450, -60])
def test_cells_are_crisp_and_hit_right_into_their_corners(visit, ratio, wheel):
    page = visit(device_scale_factor=ratio)
    page.show(BOARD)
    page.mouse.move(613, 333)
    page.mouse.wheel(0, wheel)
    page.drag((600, 300), (607, 311), button="right")
    pixels = page.pixels()
    dark = pixels[pixels.max(axis=2) < 170]
    assert len(dark)
    assert (dark == CELL).all()
    left, top, right, bottom = page.box_of(CELL)
    inside = 0.5 / ratio
    page.mouse.click(left + inside, top + inside)
    page.mouse.click(right - inside, bottom - inside)
    page.mouse.click(left - inside, top - inside)
    page.has_cells(BLOCKS - {(8, 5), (21, 14)} | {(7, 4)})


def test_a_pen_draws(blocks):
    at = blocks.finder()
    for kind, cell in (("Pressed", (2, 2)), ("Moved", (4, 2)), ("Released", (4, 2))):
        x, y = at(*cell)
        event = {"type": f"mouse{kind}", "x": x, "y": y, "button": "left", "clickCount": 1, "pointerType": "pen"}
        blocks.devtools.send("Input.dispatchMouseEvent", event)
    blocks.has_cells(BLOCKS | {(2, 2), (3, 2), (4, 2)})


def test_one_finger_draws_and_two_pinch_and_pan_without_painting(visit):
    page = visit(**PHONE)
    page.show(BOARD)
    at = page.finder()
    page.touch("Start", at(10, 9))
    page.touch("Move", at(13, 9))
    page.touch("End")
    cells = BLOCKS | {(x, 9) for x in range(10, 14)}
    page.has_cells(cells)

    before = page.box_of(CELL)
    page.touch("Start", (150, 250))
    page.touch("Move", (140, 250))
    page.touch("Start", (140, 250), (220, 250))
    page.touch("Move", (120, 280), (240, 280))
    page.touch("End")
    after = page.box_of(CELL)
    assert (after[2] - after[0]) / (before[2] - before[0]) == pytest.approx(1.5, abs=0.06)
    assert after[1] == pytest.approx(280 + 1.5 * (before[1] - 250), abs=4)
    page.click("Step")
    page.click("Reset")
    page.has_cells(cells)


def test_the_wheel_zooms_at_the_pointer_and_fit_undoes_it(blocks):
    before = blocks.box_of(CELL)
    blocks.mouse.move(*before[:2])
    blocks.mouse.wheel(0, 300)
    eventually(lambda: blocks.box_of(CELL)[2] < before[2])
    after = blocks.box_of(CELL)
    assert after[:2] == pytest.approx(before[:2], abs=1)
    assert after[2] - after[0] == pytest.approx((before[2] - before[0]) / 2, rel=0.08)
    blocks.click("Fit")
    assert (blocks.box_of(CELL) == before).all()


def test_the_hand_the_arrows_and_the_zoom_keys_move_the_view_and_paint_nothing(blocks):
    before = blocks.box_of(CELL)
    blocks.click("Hand")
    blocks.drag((600, 300), (650, 280))
    blocks.keyboard.press("ArrowRight")
    assert blocks.box_of(CELL) - before == pytest.approx([-30, -20, -30, -20], abs=1)
    blocks.keyboard.press("[")
    assert np.ptp(blocks.box_of(CELL)[::2]) < np.ptp(before[::2])
    blocks.click("Zoom in")
    assert np.ptp(blocks.box_of(CELL)[::2]) == np.ptp(before[::2])
    blocks.has_cells(BLOCKS)


def test_grid_lines_fade_as_cells_shrink(page):
    def thin_line():
        reds = page.pixels()[330:340, 660:700, 0]
        return max(reds[reds < 255], default=255)

    page.click("Clear")
    expect(page.population).to_have_text("0")
    page.click("Zoom in")
    near = thin_line()
    page.click("Zoom out", "Zoom out")
    farther = thin_line()
    page.click("Zoom out", "Zoom out")
    assert near < farther < thin_line() == 255
