"""Hand-ins that a teacher drops, pastes or chooses."""

from playwright.sync_api import expect

from lifeboard.life.geometry import Rect
from tests.browser.screens import SPILLS, violations_on
from tests.browser.test_running_lessons import SMALL_PHONE, open_lesson
from tests.browser.test_web_pages import WITH_CODE, downloaded, offline  # noqa: F401
from tests.support.hand_ins import ALL_WRONG, hand_ins_of, zipped
from tests.support.lessons import LESSON
from tests.support.programs import MARKS

PASTE = """text => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    const event = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true });
    document.activeElement.dispatchEvent(event);
}"""


def drop(page, *paths):
    dragged = {"items": [], "files": [*map(str, paths)], "dragOperationsMask": 1}
    for kind in "dragEnter", "dragOver", "drop":
        page.devtools.send("Input.dispatchDragEvent", {"type": kind, "x": 200, "y": 300, "data": dragged})


def dialog(page):
    return page.tab.locator("#hand-ins")


def homework_of(page, text=LESSON):
    with page.tab.expect_response("**/lessons/open") as opened:
        open_lesson(page, text)
    return hand_ins_of(opened.value.json()["id"], text)


def done_at_home(away, name):
    """Answer every step rightly in an exported page, and return the file that it saves."""
    away.click("Next step")
    at = away.finder(Rect(0, 0, 2, 2))
    for cell in (0, 0), (0, 1), (1, 0), (1, 1):
        away.tap(*at(*cell))
    away.click("Next step")
    away.tap(*away.finder(Rect(0, 0, 3, 2))(1, 2))
    away.click("Next step")
    away.choose("It dies")
    away.click("Next step")
    away.field("Your answer").fill("A block")
    away.click("Next step", "Open the editor")
    away.field("Your program").fill(MARKS)
    away.click("Close", "Finish")
    away.tab.get_by_label("Your name").fill(name)
    return downloaded(away, "Save a file")


def test_real_homework_is_dropped_in_a_zip_on_a_new_class_and_its_program_is_run(page, offline, tmp_path):  # noqa: F811
    hand_in = homework_of(page, WITH_CODE)
    sent = done_at_home(offline(downloaded(page, "Homework", "Save as a web page"), has_touch=True), "Zoë Ó")
    files = {
        "Zoë Ó_1_assignsubmission_file/work.txt": sent,
        "Bo_2_assignsubmission_onlinetext/onlinetext.html": hand_in("Bo", ALL_WRONG).replace("\n", "<br>"),
        "Cy_3_assignsubmission_file/photo.jpg": b"\xff\xd8",
        "Di_4_assignsubmission_file/life.py": MARKS,
    }
    (tmp_path / "moodle.zip").write_bytes(zipped(files))
    drop(page, tmp_path / "moodle.zip")
    expect(dialog(page)).to_contain_text("4 are waiting for you.")
    page.tab.reload()
    page.click("More", "Results", "Settle them", "Add them all as new students")
    expect(dialog(page)).to_contain_text("2 hand-ins have been added to the results. 2 are waiting")
    assert violations_on(page.tab) == []
    page.click("Discard them all", "See the results")
    expect(page.button("Zoë Ó, step 6: Right")).to_be_visible(timeout=90_000)
    expect(page.tab.locator("#results tbody .outcome.right")).to_have_count(5)
    expect(page.tab.locator("#results tbody .outcome.wrong")).to_have_count(4)
    page.click("Zoë Ó, step 3: Right")
    expect(page.tab.locator("#attempts li > svg")).to_be_visible()


def test_on_a_phone_they_are_chosen_pasted_and_given_to_a_student(visit, tmp_path):
    page = visit(**SMALL_PHONE)
    hand_in = homework_of(page)
    page.tab.reload()
    page.click("More", "Results", "Add hand-ins")
    with page.tab.expect_file_chooser() as chooser:
        page.click("Choose files…")
    chooser.value.set_files({"name": "a.txt", "mimeType": "text/plain", "buffer": hand_in("Annabel").encode("utf-16")})
    page.click("Take it")
    expect(dialog(page)).to_contain_text("1 hand-in has been added")
    page.field("Paste hand-ins").focus()
    page.tab.evaluate(PASTE, hand_in("Annabel") + hand_in("Anabel", {4: "<i>box</i>"}))
    expect(dialog(page)).to_contain_text("1 was in already. 1 is waiting for you.")
    page.field("Whose hand-in is from Anabel").select_option(label="Annabel")
    assert page.tab.evaluate(SPILLS) == []
    page.click("Take it", "See the results")
    expect(page.button("Annabel, step 5: Not right, after 2 tries")).to_be_attached()

    page.click("Back to the board")
    page.tab.evaluate(PASTE, hand_in("Bo").replace("\n", "\n> "))
    expect(dialog(page)).to_contain_text("No student in this class has this name.")
    page.click("Close")
    (tmp_path / "late").mkdir()
    (tmp_path / "late/cy.txt").write_text(hand_in("Cy"))
    drop(page, tmp_path / "late")
    expect(dialog(page)).to_contain_text("2 are waiting for you.")


def test_results_print_whole_and_keep_their_buttons_in_a_narrow_window(visit):
    page = visit()
    long = LESSON + '\n[[step]]\nkind = "ask"\ntext = "Why is that?"\n' * 9
    hand_in = homework_of(page, long)
    page.tab.reload()
    page.click("More", "Results", "Add hand-ins")
    page.field("Paste hand-ins").focus()
    page.tab.evaluate(PASTE, hand_in("Annabel"))
    page.click("Take it", "See the results")
    page.tab.set_viewport_size({"width": 680, "height": 900})  # This is also the width of a printed A4 page.
    expect(page.button("More for these results").locator(".icon")).to_be_visible()
    page.tab.emulate_media(media="print")
    last = page.tab.locator("#results tbody td").last.bounding_box()
    assert last["x"] + last["width"] <= 680
    expect(page.field("Lesson")).to_be_visible()
