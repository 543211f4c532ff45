"""Export's pictures."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from lifeboard.formats.colours.themes import themes
from tests.browser.test_colours import BLOCK, LONE, RAINBOW, ZOO, Zoo, step
from tests.browser.test_patterns import download
from tests.formats.test_pictures import colour_at, frames_of
from tests.support.waiting import eventually

# A share sheet that fails in each of the given ways, and then takes the files.
SHARE_SHEET = """
window.shared = [];
const failures = %r;
navigator.canShare = ({files}) => files.length > 0;
navigator.share = async ({files}) => {
    if (failures.length) throw new DOMException("", failures.shift());
    shared.push(...files.map((file) => file.type));
};"""
COLUMNS = 14


def open_options(page, frame="The whole board"):
    page.tab.locator("#drawer summary").click()
    page.field("Frame").select_option(label=frame)


@pytest.mark.main_flow
def test_pictures_come_first_and_have_the_board_s_colours_unless_told_not_to(page):
    zoo = Zoo(page)
    step(page, 3)
    on_screen = zoo.colours(BLOCK, LONE)
    page.click("Export")
    expect(page.tab.locator("#drawer h3").first).to_have_text("Picture")
    open_options(page)
    picture = Image.open(io.BytesIO(download(page, "PNG")[1]))
    assert [colour_at(picture, *cell, COLUMNS) for cell in (BLOCK, LONE)] == on_screen
    assert all(colour.encode() in download(page, "SVG")[1] for colour in on_screen)
    page.field("Use my colours").uncheck()
    picture = Image.open(io.BytesIO(download(page, "PNG")[1]))
    assert [colour_at(picture, *cell, COLUMNS) for cell in (BLOCK, LONE)] == ["#222136", "#ffffff"]


def test_a_gif_starts_from_the_last_drawing_or_from_now(page):
    zoo = Zoo(page)
    step(page, 2)
    page.mouse.click(*zoo.at(8, 7))
    expect(page.population).to_have_text("8")
    step(page, 2)
    page.click("Export")
    open_options(page)
    first, second, *_ = frames_of(download(page, "GIF")[1])
    assert [colour_at(frame, 8, 7, COLUMNS) for frame in (first, second)] == [RAINBOW.drawn[15], RAINBOW.trails[0]]
    assert first.info["duration"] >= 1000
    page.field("Start the GIF from my drawing").uncheck()
    assert [colour_at(frame, 8, 7, COLUMNS) for frame in frames_of(download(page, "GIF")[1])] == [RAINBOW.paper] * 2
    assert page.board().generation == 4


def test_a_picture_is_dark_when_the_page_is(visit):
    page = visit(theme="ocean", color_scheme="dark")
    page.show(ZOO)
    page.click("Export")
    picture = Image.open(io.BytesIO(download(page, "PNG")[1]))
    assert colour_at(picture, 0, 0, COLUMNS) == themes()["ocean"].palette("dark").paper


@pytest.mark.parametrize("query", ["theme=none", "theme=", "theme=ink&scheme=dusk", "start=later"])
def test_a_bad_query_is_refused(page, query):
    assert page.tab.request.get(f"{page.tab.url.replace('/r/', '/api/rooms/')}/export/gif?{query}").status == 400


def test_the_share_sheet_gets_a_second_tap_if_it_needs_one_and_may_be_cancelled(visit):
    page = visit(script=SHARE_SHEET % ["AbortError", "NotAllowedError"])
    page.show(ZOO)
    page.click("Export")
    with page.tab.expect_request_finished(lambda request: "/export/" in request.url):
        page.click("Send PNG")
    page.click("Send GIF", "Send it")
    eventually(lambda: page.tab.evaluate("shared") == ["image/gif"])
    page.click("Send PNG")
    eventually(lambda: page.tab.evaluate("shared") == ["image/gif", "image/png"])


def test_a_share_sheet_that_fails_leaves_a_download(visit):
    page = visit(script=SHARE_SHEET % ["DataError"])
    page.click("Export")
    assert download(page, "Send PNG")[1].startswith(b"\x89PNG")


def test_without_a_share_sheet_there_are_only_downloads_and_export_says_what_golly_reads(visit):
    page = visit(script="delete Navigator.prototype.canShare")
    page.click("Export")
    expect(page.button("Send GIF")).to_be_hidden()
    page.field("Format").select_option(label="JSON rows")
    expect(page.tab.locator("#drawer")).to_contain_text(
        "Golly reads RLE, Plaintext, Life 1.06 and Macrocell, but not JSON rows."
    )


def test_the_frame_the_length_and_the_size_are_previewed_and_obeyed(page):
    page.show("x = 22, y = 2, rule = B3/S23:P60,40\n2o17b3o$2o!")
    page.click("Select")
    at, bounds = page.finder(), page.board().bounds
    page.drag(at(bounds.x - 1, bounds.y - 1), at(bounds.x + 2, bounds.y + 2))
    page.click("Export")

    def has_shape(kind, shape):
        preview = page.tab.get_by_alt_text(f"A preview of the {kind}")
        eventually(
            lambda: preview.evaluate("one => one.naturalWidth / one.naturalHeight") == pytest.approx(shape, 0.05)
        )
        picture = Image.open(io.BytesIO(download(page, kind)[1]))
        assert picture.width / picture.height == pytest.approx(shape, 0.05)
        return picture

    has_shape("PNG", 1)
    open_options(page, "The whole board")
    has_shape("PNG", 60 / 40)
    page.field("Frame").select_option(label="The pattern")
    page.field("Size").select_option(label="360 pixels")
    page.field("Length").select_option(label="A number of generations")
    page.field("Generations").fill("5")
    picture = has_shape("GIF", 26 / 7)
    assert (picture.n_frames, 330 < picture.width <= 361) == (6, True)
    page.field("Generations").fill("soon")
    expect(page.tab.locator("#drawer")).to_contain_text("soon")
