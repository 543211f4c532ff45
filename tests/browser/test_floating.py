"""What is on screen is what you get: whatever floats is placed, or said not to be, before anything else acts."""

import io

from PIL import Image
from playwright.sync_api import expect

from tests.browser.test_drawing import BLOCKS, BOARD
from tests.support.oracle import drawn, live, moved
from tests.support.waiting import eventually

PASTE = """(text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def type_words(page, words):
    page.click("Text")
    page.field("Words to draw").fill(words)


def paste(page, text):
    page.tab.evaluate(PASTE, text)
    expect(page.button("Put it away")).to_be_visible()


def test_words_are_placed_on_the_mirror_s_axes_before_a_mirror_or_an_export(page):
    type_words(page, "HIH")
    page.click("Mirror four ways")
    expect(page.button("Mirror four ways")).to_have_attribute("aria-pressed", "true")
    board = page.board()
    x, y, width, height = board.bounds
    assert (x + width // 2, y + height // 2, height < 20) == (board.size[0] // 2, board.size[1] // 2, True)

    page.click("Clear")
    type_words(page, "HIH")
    page.click("Export")
    page.tab.locator("#drawer summary").first.click()
    page.field("Use my colours").uncheck()
    with page.tab.expect_download() as download:
        page.click("GIF")
    first_frame = Image.open(io.BytesIO(download.value.path().read_bytes())).convert("L")
    assert (live(page.board()), first_frame.getextrema()[0] < 60) == (live(board), True)


def test_a_paste_lands_under_a_pointer_at_the_edge_and_before_a_drawer_s_button_acts(page):
    page.click("Clear", "Export")
    page.mouse.move(30, 400)
    x, y = (int(part.split()[1]) for part in page.tab.locator("#readout").text_content().split(","))
    paste(page, "3o!")
    with page.tab.expect_download() as download:
        page.click("Download")
    assert "3o!" in download.value.path().read_text()
    (cell_x, cell_y), *_ = sorted(live(page.board()))
    assert (x < 4, cell_x + 1, cell_y) == (True, x, y)


def test_what_cannot_be_placed_is_said_not_to_be_and_can_be_had_back(page):
    type_words(page, "Ada")
    page.tab.request.post(page.tab.url.replace("/r/", "/api/rooms/") + "/open", data=BOARD)  # As from another tab.
    expect(page.messages).to_contain_text("“Ada” was not placed.")
    page.click("Bring it back")
    expect(page.field("Words to draw")).to_have_value("Ada")
    page.click("Put it away", "Patterns", "Stamp Glider", "Eraser")
    expect(page.messages).to_contain_text("“Glider” was not placed.")
    page.has_cells(BLOCKS)


def test_words_that_are_placed_with_no_connection_wait_for_it(page):
    page.click("Clear")
    type_words(page, "Ada")
    page.tab.context.set_offline(True)
    try:
        page.tab.evaluate("dispatchEvent(new Event('offline'))")
        expect(page.messages).to_contain_text("Connection lost")
        page.click("Eraser")
        expect(page.button("Eraser")).to_have_attribute("aria-pressed", "true")
    finally:
        page.tab.context.set_offline(False)
    eventually(lambda: page.board().population)


def test_a_soup_outlasts_a_new_rule_and_text_and_a_sphere_says_that_it_grew(page):
    page.click("Random", "Step")
    expect(page.generation).to_have_text("1")
    soup = live(page.board())
    type_words(page, "I")
    page.click("Board", "Choose a rule", "Wireworld")
    expect(page.button("See an example")).to_be_visible()
    assert live(page.board()) > soup
    size = page.board().size
    page.choose("Wrap")
    page.field("Joined as").select_option("sphere")
    expect(page.messages).to_contain_text(f"grown to {max(size)} × {max(size)}")
    page.click("Undo that")
    eventually(lambda: page.board().size == size)


def test_undo_takes_the_selection_back_with_its_cells(page):
    page.show("x = 30, y = 20, rule = B3/S23:P30,20\n5$5b3o!")
    row = drawn("###", (5, 5))
    for key in "Control+a", "Shift+ArrowDown":
        page.keyboard.press(key)
    eventually(lambda: live(page.board()) == moved(row, 0, 8))
    page.click("Undo")
    expect(page.tab.locator("#readout")).to_contain_text("3 × 1, 3 alive")
    expect(page.button("Redo")).to_be_visible()
    page.pixels()
    page.keyboard.press("ArrowRight")
    eventually(lambda: live(page.board()) == moved(row, 1, 0))


def test_a_coarse_view_and_a_scaled_down_picture_say_so(page):
    page.show("x = 5001, y = 1\no4999bo!")
    expect(page.tab.locator("#readout")).to_contain_text("Coarse view: a dot is 8 × 8 cells")
    page.click("Export", "PNG")
    expect(page.messages).to_contain_text("scaled down: each of its squares stands for 4 by 4 cells")


def test_letters_that_follow_a_click_on_the_board_go_into_the_text_and_are_no_shortcuts(page):
    page.click("Text")
    page.mouse.click(500, 400)
    page.keyboard.type("Zoe")
    expect(page.field("Words to draw")).to_have_value("Zoe")
