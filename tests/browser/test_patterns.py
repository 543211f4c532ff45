from pathlib import Path

import pytest
from playwright.sync_api import expect

from lifeboard import loads
from tests.browser.page import CELL, PHONE
from tests.formats.test_bitmap import CELLS, saved
from tests.formats.test_containers import zipped
from tests.support.oracle import GLIDER, drawn, live
from tests.support.waiting import eventually
from tests.support.wire import Server

TRANSFER = """([kind, text, name]) => {
    const data = new DataTransfer();
    if (name) data.items.add(new File([text], name));
    else data.setData("text/plain", text);
    const options = {bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data};
    document.body.dispatchEvent(kind === "paste" ? new ClipboardEvent(kind, options) : new DragEvent(kind, options));
}"""
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def test_the_open_button_shows_a_file_s_words_as_text_and_fits_it(page, tmp_path):
    (tmp_path / "a.rle").write_text(
        "#N <b>Far</b>\n#O <i>Me</i>\n#C <img src=x>\n#R 9000 -7000\nx = 3, y = 3\nbo$2bo$3o"
    )
    page.click("Patterns")
    with page.tab.expect_file_chooser() as chooser:
        page.click("Open a file…")
    chooser.value.set_files(tmp_path / "a.rle")
    caption = page.tab.get_by_role("region", name="About this pattern")
    for text in ("<b>Far</b>", "<i>Me</i>", "<img src=x>", "cut short"):
        expect(caption).to_contain_text(text)
    page.has_cells(drawn(GLIDER, (9000, -7000)))
    left, top, right, _ = page.box_of(CELL)
    assert (top > sum(caption.bounding_box()[side] for side in ("y", "height")), right - left > 30) == (True, True)
    page.click("Hide this note")
    expect(caption).to_be_hidden()
    page.click("<b>Far</b>")
    expect(caption).to_be_visible()


@pytest.mark.main_flow
def test_dropping_and_pasting(page):
    page.tab.evaluate(TRANSFER, ["dragenter", "", "a"])
    expect(page.tab.locator("#drop")).to_be_visible()
    page.tab.evaluate(TRANSFER, ["drop", "OOO", "Three in a row.cells"])
    expect(page.tab.locator("#name")).to_have_text("Three in a row")
    expect(page.tab.locator("#drop")).to_be_hidden()
    page.tab.evaluate(TRANSFER, ["paste", "Look!\n[code]x = 3, y = 3\nbo$2bo$3o![/code]", ""])
    page.click("Open as board")
    page.has_cells(drawn(GLIDER))


def test_a_picture_opens(page, tmp_path):
    (tmp_path / "glider.png").write_bytes(saved(CELLS * 255))
    page.tab.set_input_files("#open-file", tmp_path / "glider.png")
    page.has_cells(drawn(GLIDER))
    expect(page.tab.get_by_role("region", name="About this pattern")).to_contain_text("Dark was taken as dead")


def test_a_bad_file_names_its_line_and_leaves_the_board(gun):
    page = gun
    page.open("x = 3, y = 3\nbo$\nz!", "bad.rle")
    expect(page.messages).to_contain_text("Could not open bad.rle. Line 3: 'z'")
    assert page.board().population == 36
    page.click("Dismiss")
    expect(page.messages).not_to_contain_text("Could not open")


def test_a_slow_upload_shows_progress(page):
    page.devtools.send("Network.enable")
    slow = {"offline": False, "latency": 0, "downloadThroughput": -1, "uploadThroughput": 400_000}
    page.devtools.send("Network.emulateNetworkConditions", slow)
    page.tab.evaluate(TRANSFER, ["drop", "x = 0, y = 0\n" + "bo" * 300_000 + "!", "long.rle"])
    eventually(lambda: 0 < float(page.tab.get_by_role("progressbar").get_attribute("value")) < 1)
    expect(page.population).to_have_text("300000")


@pytest.mark.main_flow
def test_the_library_is_browsed_searched_and_opens_as_its_scene_says(page):
    page.click("Patterns")
    entries = page.tab.locator(".entry")
    eventually(lambda: entries.first.locator("img").evaluate("image => image.naturalWidth") > 0)
    eventually(lambda: entries.last.scroll_into_view_if_needed() or entries.count() >= 60)
    page.field("Category").select_option("Logic gates")
    expect(entries).to_have_count(3)
    page.field("Category").select_option("")
    page.field("Search").fill("period 3")
    expect(entries.locator("strong")).to_have_text(["Pulsar", "Brian's Brain oscillator"])
    page.field("Search").fill("no such thing")
    expect(page.tab.locator("#entries")).to_have_text("No pattern matches that.")
    page.field("Search").fill("PULSAR")
    entries.filter(has_text="John Conway, 1970").first.click()
    expect(page.population).to_have_text("48")
    expect(page.tab.locator("#caption")).to_contain_text("every 3 generations")
    expect(page.tab.locator("#speed-value")).to_have_text("3 steps a second")


def test_on_a_phone_the_sheet_makes_way_for_the_pattern(visit):
    page = visit(**PHONE)
    page.click("Patterns")
    page.tab.locator(".entry").first.tap()
    expect(page.population).to_have_text("5")
    expect(page.tab.locator("#drawer")).to_be_hidden()


def test_a_collection_s_thumbnails_are_made_only_when_seen(visit, tmp_path):
    (tmp_path / "a bad one.rle").write_text("x = 1, y = 1\nz!")
    for number in range(300):
        (tmp_path / f"row {number:03}.rle").write_text(f"{number + 1}o!")
    with Server("--patterns", tmp_path) as server:
        page, asked = visit(server.url), []
        page.tab.on("request", lambda request: asked.append(request.url))
        page.click("Patterns")
        page.field("Category").select_option(tmp_path.name)
        expect(page.tab.locator(".entry .unreadable")).to_have_count(1)
        page.field("Search").fill("row 299")
        page.tab.locator(".entry", has_text="row 299").click()
        expect(page.population).to_have_text("300")
        assert 0 < sum(".png?" in url for url in asked) < 100


def download(page, name):
    with page.tab.expect_download() as started:
        page.click(name)
    return started.value.suggested_filename, Path(started.value.path()).read_bytes()


def test_downloads_in_every_format_with_their_caveats(gun):
    page = gun
    page.click("Export")
    caveats = []
    for title in ("RLE", "Plaintext", "Life 1.06", "Macrocell", "JSON rows", "Course grid"):
        page.field("Format").select_option(label=title)
        name, data = download(page, "Download")
        assert (name.partition(".")[0], live(loads(data))) == ("gosper-glider-gun", live(page.board()))
        caveats += page.tab.locator("#drawer .caveat").all_inner_texts()
    assert caveats == [f"{title} cannot keep the dead edges. RLE can." for title in ("Plaintext", "Life 1.06")]
    for kind, start in (("PNG", b"\x89PNG"), ("SVG", b"<svg"), ("GIF", b"GIF8")):
        name, data = download(page, kind)
        assert (name, data[:4]) == (f"gosper-glider-gun.{kind.lower()}", start)


@pytest.mark.parametrize("script", ["", "delete Navigator.prototype.clipboard"], ids=["secure", "plain http"])
def test_a_copied_pattern_pastes_back(visit, script):
    page = visit(script=script, **CLIPBOARD)
    gun = live(page.board())
    page.click("Export", "Copy")
    expect(page.messages).to_contain_text("on the clipboard")
    page.click("Clear")
    page.has_cells(set())
    page.keyboard.press("ControlOrMeta+v")
    page.click("Open as board")
    page.has_cells(gun)


def test_text_that_the_browser_will_not_copy_is_shown(visit):
    page = visit(script="delete Navigator.prototype.clipboard; document.execCommand = () => false")
    page.click("Export", "Copy")
    assert loads(page.tab.locator("#uncopied").input_value()).population == page.board().population > 0


def test_a_copied_link_opens_a_copy(visit):
    page = visit(**CLIPBOARD)
    page.click("Step", "Export", "Copy link")
    expect(page.messages).to_contain_text("on the clipboard. It works only on this computer.")
    friend = visit(page.tab.evaluate("navigator.clipboard.readText()"))
    friend.has_cells(live(page.board()))
    friend.click("Step")
    expect(friend.generation).to_have_text("2")
    assert page.board().generation == 1


DROP_BYTES = """(target, [bytes, name]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    target.dispatchEvent(new DragEvent("drop", {bubbles: true, cancelable: true, dataTransfer}));
}"""


def test_one_of_golly_s_zips_opens_and_a_zip_of_programs_is_marked(page):
    files = {"glider.rle": "bo$2bo$3o!", "show.py": "import golly as g"}
    page.tab.locator("body").evaluate(DROP_BYTES, [list(zipped(files)), "demo.zip"])
    page.has_cells(drawn(GLIDER))
    page.tab.locator("body").evaluate(DROP_BYTES, [list(zipped(files | {"ann.py": "pass"})), "class.zip"])
    expect(page.tab.get_by_role("radio", name="Mark many files")).to_be_checked()


def test_a_file_dropped_on_the_checker_goes_into_its_box(page):
    page.click("Learn", "Write it yourself")
    page.choose("Check pasted output")
    for label, text in ("What your program printed", ".*."), ("The start", "***"):
        page.field(label).evaluate(DROP_BYTES, [list(text.encode()), "board.txt"])
        expect(page.field(label)).to_have_value(text)


def test_an_exported_picture_says_that_it_holds_the_pattern_and_does(page):
    page.show("x = 4, y = 3, rule = WireWorld:T8,8\n.BA$C2.C$.2C!")
    before = page.board().dumps()
    page.click("Export")
    page.tab.locator("#drawer summary").click()
    expect(page.tab.get_by_text("A picture has its pattern inside")).to_be_visible()
    with page.tab.expect_download() as download:
        page.click("PNG")
    page.show("o!")
    page.tab.set_input_files("#open-file", download.value.path())
    eventually(lambda: page.board().dumps() == before)
