"""Exported web pages, opened from a disk with the network off."""

import pytest
from playwright.sync_api import expect

from lifeboard import loads
from lifeboard.learn.lessons.built_in import built_in_lessons
from lifeboard.learn.lessons.files import read_lesson
from lifeboard.life.geometry import Rect
from lifeboard.takeaway.contents import Appearance
from lifeboard.takeaway.pages import board_page, gallery_page, lesson_page
from tests.browser.page import CELL, PHONE, BoardPage
from tests.browser.screens import SPILLS
from tests.browser.test_printing import page_count
from tests.browser.test_running_lessons import card, open_lesson
from tests.support.classroom import dot
from tests.support.lessons import BOAT_GIVEN, LESSON, LessonClass
from tests.support.waiting import eventually
from tests.support.web_pages import contents_of, handed_in

INK = Appearance("ink")
GLIDER = "#N A <b>glider</b>\n#C It <i>flies</i>.\nx = 3, y = 3\nbo$2bo$3o!"
WITH_CODE = LESSON + '\n[[step]]\nkind = "code"\nstarter = "def f(board):"'


@pytest.fixture
def offline(browser, tmp_path):
    """Open a page from a file. A script error, or a request for anything else, fails the test."""
    contexts, problems = [], []

    def open_page(data, size=(1280, 720), script="", **options):
        (file := tmp_path / f"my pagé {len(contexts)}.html").write_bytes(data)
        contexts.append(context := browser.new_context(viewport={"width": size[0], "height": size[1]}, **options))
        context.set_offline(True)
        context.add_init_script(script)
        context.on("weberror", lambda error: problems.append(error.error))
        context.on("console", lambda line: problems.append(line.text))
        context.on("request", lambda sent: sent.url.endswith(".html") or problems.append(sent.url))
        if b"<iframe" in data or contents_of(data)["kind"] == "gallery":
            (tab := context.new_page()).goto(file.as_uri())
            return tab
        return BoardPage(context.new_page(), file.as_uri())

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []


def downloaded(page, *names):
    with page.tab.expect_download() as download:
        page.click(*names)
    return download.value.path().read_bytes()


@pytest.mark.main_flow
def test_a_board_is_exported_played_drawn_on_and_opened_again(page, offline):
    page.open(GLIDER)
    expect(page.population).to_have_text("5")
    page.click("Hide this note", "Zoom in", "Zoom in")
    page.speed.fill("7")
    expect(page.tab.locator("#speed-value")).to_have_text("20 steps a second")
    pitch = page.cell_pixels()
    away = offline(file := downloaded(page, "Export", "Web page"))
    expect(away.tab.locator("#caption")).to_contain_text("A <b>glider</b> It <i>flies</i>.")
    expect(away.tab.locator("#speed-value")).to_have_text("20 steps a second")
    away.click("Hide this note")
    at = away.finder(Rect(0, 0, 3, 3))
    assert at(1, 0)[0] - at(0, 0)[0] == pytest.approx(pitch, rel=0.25)

    away.drag(at(5, 0), at(5, 2))
    expect(away.population).to_have_text("8")
    away.click("Step")
    away.keyboard.press("Space")
    eventually(lambda: away.number() > 5)
    for name, generation, population in ("Reset", 0, 8), ("Clear", 0, 0), ("Undo", 0, 8), ("Reset", 0, 5):
        away.click(name)
        expect(away.generation).to_have_text(str(generation))
        expect(away.population).to_have_text(str(population))
    page.click("Clear")
    page.open(file.decode(), "glider.html")
    expect(page.population).to_have_text("5")


def test_fingers_and_keys_draw_and_move_the_view(offline):
    page = offline(board_page(loads("2o$2o!"), INK), **PHONE)
    at = page.finder(Rect(0, 0, 2, 2))
    page.touch("Start", (150, 300), (210, 300))
    page.touch("Move", (175, 300), (185, 300))
    page.touch("End")
    small = page.box_of(CELL)
    assert small[2] - small[0] < at(1, 0)[0] - at(0, 0)[0]
    page.click("Zoom in", "Zoom in", "Zoom in", "Zoom in")
    page.tap(*page.finder(Rect(0, 0, 2, 2))(3, 3))
    expect(page.population).to_have_text("5")
    for key in "c", *["ArrowUp"] * 6, "t":
        page.keyboard.press(key)
    expect(page.population).to_have_text("6")
    expect(page.tab.locator("#spoken")).to_contain_text("Alive")
    assert page.tab.evaluate(SPILLS) == []


def test_reduce_flashing_shows_at_most_three_generations_a_second(offline):
    page = offline(board_page(loads(GLIDER), INK, speed=60), reduced_motion="reduce")
    page.click("Play")
    count = """() => new Promise((resolve) => {
        const seen = new Set(), began = performance.now();
        new MutationObserver(() => {
            seen.add(generation.textContent);
            if (seen.size === 4) resolve(performance.now() - began);
        }).observe(generation, { subtree: true, characterData: true, childList: true });
    })"""
    assert page.tab.evaluate(count) > 1000


def test_a_pattern_that_outgrows_the_page_pauses_and_says_so(offline):
    board = loads("x = 0, y = 0, rule = B1/S012345678\n!")
    board.paint([(64 * x, 64 * y) for x in range(60) for y in range(60)])
    page = offline(board_page(board, speed=None))
    page.click("Play")
    expect(page.messages).to_contain_text("grown too large")
    expect(page.button("Play")).to_be_visible()


def test_it_plays_in_a_sandboxed_frame(offline, tmp_path):
    (tmp_path / "lesson.html").write_bytes(lesson_page(read_lesson(LESSON.encode()), "id", INK, False))
    frame = offline(b'<iframe src="lesson.html" sandbox="allow-scripts" width="700" height="500"></iframe>').frames[1]
    frame.get_by_role("button", name="Step", exact=True).click()
    expect(frame.locator("#generation")).to_have_text("1")
    expect(frame.locator("#messages")).to_contain_text("not keeping your work")
    frame.get_by_role("button", name="Hand in").click()
    frame.get_by_label("Your name").fill("Ada")
    frame.get_by_role("button", name="Copy as text").click()
    assert handed_in(frame.locator("#hand-in-text").input_value())["name"] == "Ada"


def test_homework_is_done_on_a_phone_kept_through_a_reload_and_handed_in(page, offline):
    open_lesson(page, WITH_CODE)
    away = offline(downloaded(page, "Homework", "Save as a web page"), **PHONE)

    def tap(bounds, *cells):
        at = away.finder(bounds)
        for cell in cells:
            away.tap(*at(*cell))

    away.click("Next step")
    expect(away.button("Play")).to_be_hidden()
    tap(Rect(0, 0, 2, 2), (1, 1), (-1, 0))
    away.click("Check my prediction")
    expect(card(away)).to_contain_text("1 right3 missed1 extra")
    away.tab.reload()
    expect(card(away)).to_contain_text("1 right3 missed1 extra")
    away.click("Step", "Next step")
    tap(Rect(0, 0, 3, 2), (1, 2))
    away.click("Step")
    tap(Rect(0, 0, 3, 3), (4, 0))
    expect(away.messages).to_contain_text("This is your drawing again")
    away.click("Next step")
    away.choose("It dies")
    expect(away.button("Show the answer")).to_be_hidden()
    away.click("Next step", "Next step", "Open the editor")
    away.field("Your program").press("End")
    away.keyboard.type("\npass")
    away.tab.reload()
    away.click("Finish")
    expect(away.tab.locator("#hand-in")).to_contain_text("You have not answered step 5.")
    away.tab.get_by_label("Your name").fill(" Zoë ")
    sent = handed_in(downloaded(away, "Save a file").decode())
    assert (sent["name"], [(one["step"], set(map(tuple, one["cells"])), one["text"]) for one in sent["answers"]]) == (
        "Zoë",
        [
            (1, {(2, 2), (0, 1)}, ""),
            (2, BOAT_GIVEN | {(1, 2)}, ""),
            (3, set(), "It dies"),
            (5, set(), "def f(board):\n    pass"),
        ],
    )
    away.click("Start afresh, as someone else")
    expect(card(away)).to_contain_text("1 of 6")
    away.click("Bring it back", "Hand in")
    expect(away.tab.locator("#hand-in")).to_contain_text("You have not answered step 5.")


def test_two_tabs_share_the_work_and_a_practice_copy_shows_answers(offline):
    first = offline(lesson_page(read_lesson(LESSON.encode()), "id", INK, is_practice=True))
    second = BoardPage(first.tab.context.new_page(), first.tab.url)
    first.click(*["Next step"] * 3)
    second.click(*["Next step"] * 4)
    first.choose("It dies")
    second.field("Your answer").fill("square")
    second.click("Show the answer", "Hand in")
    expect(card(second)).to_contain_text("The answer: block or a block")
    expect(second.tab.locator("#hand-in")).to_contain_text("You have not answered steps 2 and 3.")


@pytest.mark.parametrize("name", built_in_lessons())
def test_every_step_of_a_ready_made_lesson_is_shown(offline, name):
    lesson = built_in_lessons()[name]
    page = offline(lesson_page(lesson, name, INK, is_practice=True), **PHONE | {"device_scale_factor": 1})
    for number, step in enumerate(lesson.steps, 1):
        expect(card(page)).to_contain_text(f"{step.title} {number} of")
        assert page.tab.evaluate(SPILLS) == []
        page.tab.locator("#next-step").click()


def test_a_gallery_plays_opens_a_drawing_and_prints(offline):
    tab = offline(gallery_page("Year <8>", [loads(GLIDER)] * 30, INK))
    first = tab.get_by_role("button", name="A <b>glider</b>").first
    drawn = first.locator("canvas").evaluate("canvas => canvas.toDataURL()")
    tab.get_by_role("button", name="Play all").click()
    eventually(lambda: first.locator("canvas").evaluate("canvas => canvas.toDataURL()") != drawn)
    assert page_count(tab.pdf(format="A4")) in (2, 3)
    assert first.locator("canvas").evaluate("canvas => canvas.toDataURL()") == drawn
    first.click()
    tab.get_by_role("button", name="Step").click()
    expect(tab.locator("#generation")).to_have_text("1")
    tab.get_by_role("button", name="Gallery").click()
    expect(tab.get_by_role("heading", name="Year <8>")).to_be_visible()


def test_the_wall_and_a_make_step_have_a_gallery(page, server):
    cookie = "lifeboard=" + page.tab.context.cookies()[0]["value"]
    with LessonClass(server, page.tab.url.rpartition("/")[2], cookie) as room:
        (ada,) = room.students("Ada")
        room.start(ada, step=2)
        ada.ask("paint", **dot(1, 2))
        room.judge(ada)
        expect(page.tab.locator(".tile img")).to_be_visible()
        page.tab.emulate_media(media="print")
        expect(page.tab.locator(".tile img")).to_be_visible()
        expect(page.tab.get_by_text("Ada", exact=True)).to_be_hidden()
        page.tab.emulate_media(media="screen")

        (drawing,) = contents_of(downloaded(page, "Export", "Save as a web page"))["boards"]
        assert drawing["name"] != "Ada"
        page.click("Close", "Results")
        page.tab.get_by_role("button", name="Mend the boat").click()
        page.click("Gallery")
        page.field("Show real names and labels").check()
        page.tab.context.add_init_script(
            "if (location.hash === '#print') window.print = () => { document.title = 'Printed' }"
        )
        with page.tab.context.expect_page() as opened:
            page.tab.get_by_role("link", name="Print").click()
        expect(opened.value.get_by_role("button", name="Ada")).to_be_visible()
        expect(opened.value).to_have_title("Printed")
