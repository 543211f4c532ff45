import pytest
from playwright.sync_api import expect

from lifeboard import loads
from tests.browser.page import CELL, PHONE
from tests.browser.test_drawing import BLOCKS, BOARD
from tests.browser.test_patterns import CLIPBOARD, TRANSFER
from tests.support.oracle import GLIDER, drawn, live, moved, oracle
from tests.support.waiting import eventually

HOOK = "### / #.."
GHOST = (0x9A, 0x96, 0xEB)


@pytest.fixture(params=["grid", "plane"])
def page(request, visit):
    page = visit(**CLIPBOARD)
    page.show(BOARD if request.param == "grid" else BOARD.replace(":P30,20", ""))
    page.at = page.finder()
    return page


def select_a_hook(page):
    page.drag(page.at(12, 9), page.at(12, 8), page.at(14, 8))
    page.has_cells(BLOCKS | drawn(HOOK, (12, 8)))
    page.click("Select")
    page.drag(page.at(14, 9), page.at(12, 8))


def has_ghost_at(page, x, y, within=3):
    pixel_x, pixel_y = page.at(x, y)
    return max(abs(page.pixels()[int(pixel_y), int(pixel_x)].astype(int) - GHOST)) < within


def test_eraser_line_and_rectangle_are_one_undo_step_each(page):
    at, steps = page.at, [BLOCKS]
    for tool, points, change in [
        ("Line", [(10, 7), (18, 7), (13, 10)], lambda cells: cells | {(10 + n, 7 + n) for n in range(4)}),
        ("Rectangle", [(18, 9), (12, 6), (15, 7)], lambda cells: cells | drawn("#### / #..# / ####", (15, 7))),
        ("Eraser", [(7, 5), (9, 5)], lambda cells: cells - {(8, 5), (9, 5)}),
    ]:
        page.click(tool)
        page.drag(*(at(*point) for point in points))
        steps.append(change(steps[-1]))
        page.has_cells(steps[-1])
    page.click("Undo")
    page.has_cells(steps[2])
    page.keyboard.press("ControlOrMeta+z")
    page.has_cells(steps[1])
    page.click("Redo")
    page.has_cells(steps[2])
    page.keyboard.press("ControlOrMeta+Shift+z")
    page.has_cells(steps[3])


@pytest.mark.main_flow
def test_a_selection_is_moved_turned_flipped_filled_and_deleted(page):
    select_a_hook(page)
    page.drag(page.at(13, 8), page.at(15, 9), release=False)
    assert has_ghost_at(page, 16, 9, within=25)
    page.mouse.up()
    for action, picture in [
        (None, HOOK),
        ("Flip left to right", "### / ..#"),
        ("Flip top to bottom", "..# / ###"),
        ("Rotate right", "#. / #. / ##"),
    ]:
        page.click(*filter(None, [action]))
        eventually(lambda picture=picture: live(page.board()) == BLOCKS | drawn(picture, (14, 9)))
    page.keyboard.press("<")
    eventually(lambda: live(page.board()) == BLOCKS | drawn("..# / ###", (14, 9)))
    page.click("Board")
    page.field("Density of Random").fill("100")
    page.click("Fill at random")
    page.has_cells(BLOCKS | drawn("### / ###", (14, 9)))
    page.keyboard.press("Delete")
    page.has_cells(BLOCKS)


def test_cut_puts_rle_on_the_clipboard_and_paste_floats_until_it_is_placed(page):
    select_a_hook(page)
    page.keyboard.press("ControlOrMeta+x")
    page.has_cells(BLOCKS)
    assert page.tab.evaluate("navigator.clipboard.readText()") == "x = 3, y = 2, rule = B3/S23\n3o$o!\n"
    page.keyboard.press("ControlOrMeta+v")
    expect(page.button("Open as board")).to_be_visible()
    page.mouse.move(*page.at(16, 11))
    assert has_ghost_at(page, 15, 11)
    page.has_cells(BLOCKS)
    page.mouse.click(*page.at(16, 11))
    page.has_cells(BLOCKS | drawn(HOOK, (15, 10)))
    expect(page.button("Open as board")).to_be_hidden()


@pytest.mark.parametrize("text", ["o70$bo200b30o3$o!", f"o{2**40}$3bo!"], ids=["near", "far"])
def test_select_all_and_copy_work_at_a_plain_http_address(visit, text):
    page = visit(script="window.clipboard = navigator.clipboard; delete Navigator.prototype.clipboard", **CLIPBOARD)
    page.show(text)
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.press("ControlOrMeta+c")
    expect(page.messages).to_contain_text("on the clipboard")
    assert live(loads(page.tab.evaluate("clipboard.readText()"))) == live(loads(text))


def test_two_stamped_gliders_collide(page):
    page.click("Clear")
    page.keyboard.press("p")
    page.field("Search").fill("glider")
    page.click("Stamp Glider", "Close")
    page.mouse.click(*page.at(11, 8))
    page.keyboard.type("xy")
    page.mouse.click(*page.at(18, 13))
    expect(page.population).to_have_text("10")
    cells = live(page.board())
    first, second = ({cell for cell in cells if (cell[0] < 15) == is_first} for is_first in (True, False))
    assert second == {(29 - x, 21 - y) for x, y in first}
    assert oracle(cells, 30) != oracle(first, 30) | oracle(second, 30)
    page.keyboard.press("Escape")
    expect(page.tab.locator("#context")).to_be_hidden()


def test_a_pattern_that_would_hang_over_a_dead_edge_is_refused_and_floats_on(visit):
    page = visit()
    page.show(BOARD)
    page.tab.evaluate(TRANSFER, ["paste", "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!", ""])
    expect(page.messages).to_contain_text("meant for the rule B36/S23")
    page.mouse.click(*page.finder()(29, 9))
    expect(page.messages).to_contain_text("outside the 30 × 20 board")
    expect(page.button("Open as board")).to_be_visible()
    page.has_cells(BLOCKS)
    page.mouse.click(*page.finder()(15, 10))
    expect(page.messages).not_to_contain_text("outside")


def test_a_pasted_pattern_that_is_larger_than_the_board_is_offered_as_a_board(visit):
    page = visit()
    page.tab.evaluate(TRANSFER, ["paste", "120o!", ""])
    expect(page.messages).to_contain_text("larger than this board")
    page.click("Open as board")
    expect(page.population).to_have_text("120")


def test_a_gun_turns_within_its_board_and_is_kept_when_a_pattern_replaces_it(gun):
    page = gun
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.press(">")
    eventually(lambda: page.board().bounds[1:] == (0, 9, 36))
    page.open("o!")
    expect(page.messages).to_contain_text("“Drawing on Gosper glider gun” has been kept in My boards.")


def test_drawing_selecting_and_moving_with_no_pointer(page):
    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    page.mouse.move(*page.at(12, 9))
    before = page.box_of(CELL)
    press("c", "t", "ArrowRight", "t", "ArrowDown", "t", "t")
    page.has_cells(BLOCKS | {(12, 9), (13, 9)})
    press("l", "t", "ArrowRight", "ArrowRight", "t")
    drawing = {(12, 9), (13, 9), (13, 10), (14, 10), (15, 10)}
    page.has_cells(BLOCKS | drawing)
    press("v", "t", *["ArrowLeft"] * 3, "ArrowUp", "t", "t", "ArrowUp", "t")
    eventually(lambda: live(page.board()) == BLOCKS | moved(drawing, 0, -1))
    assert (page.box_of(CELL) == before).all()
    press("Escape", "ArrowLeft")
    assert page.box_of(CELL)[0] == before[0] + 80


def test_selecting_moving_and_pasting_by_touch(visit):
    page = visit(**PHONE)
    page.show(BOARD)
    at = page.finder()

    def swipe(start, end):
        page.touch("Start", at(*start))
        page.touch("Move", at(*end))
        page.touch("End")

    page.reveal("Select").tap()
    swipe((19, 12), (23, 16))
    swipe((20, 13), (23, 15))
    cells = drawn("## / ##", (8, 5)) | drawn("## / ##", (23, 15))
    eventually(lambda: live(page.board()) == cells)
    page.reveal("Select").tap()
    page.field("Paste a pattern").focus()
    page.tab.evaluate(TRANSFER.replace("document.body", "document.activeElement"), ["paste", ".O.\n..O\nOOO", ""])
    expect(page.button("Open as board")).to_be_visible()
    swipe((3, 17), (5, 14))
    page.has_cells(cells | drawn(GLIDER, (4, 13)))
