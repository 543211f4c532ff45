"""The main flows in Firefox and in WebKit, which is Safari's engine. CONTRIBUTING.md says how to run them.

Playwright drives only its own builds of those two, so these go by WebDriver.
"""

import io
import shutil
from contextlib import ExitStack
from urllib.parse import urljoin
from urllib.request import urlopen

import numpy as np
import pytest
from PIL import Image
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from lifeboard import loads
from lifeboard.learn.lessons.files import read_lesson
from lifeboard.life.geometry import Rect
from lifeboard.takeaway.contents import Appearance
from lifeboard.takeaway.pages import board_page, lesson_page
from tests.browser.page import CELL
from tests.browser.screens import SPILLS
from tests.browser.test_drawing import BLOCKS, BOARD
from tests.support.lessons import LESSON
from tests.support.oracle import drawn, live, oracle
from tests.support.programs import ARRAY_IN_PLACE, MARKS, NOT_IN_PLACE, WRONG
from tests.support.web_pages import handed_in
from tests.support.wire import PATIENCE

RECORD_ERRORS = """window.errors = [];
    for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"])
        addEventListener(kind, (event) => {
            const cause = event.error ?? event.reason;
            errors.push(`${cause ?? event.message ?? event.blockedURI} ${cause?.stack}`);
        });"""


def firefox(driver):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox") or shutil.which("firefox-esr")
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


def webkit(driver):
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(driver))


class Tab:
    def __init__(self, driver, url):
        self.driver = driver
        driver.set_window_size(1280, 800)
        if url.startswith("http"):
            driver.get(urljoin(url, "/join"))  # Cells are found by their colour, so plain ink is chosen first.
            driver.execute_script("""localStorage["lifeboard.preferences"] = '{"theme": "ink"}'""")
        driver.get(url)
        self.until(lambda: self.text("#generation"), PATIENCE)
        driver.execute_script(RECORD_ERRORS)

    def until(self, condition, seconds=20):
        return WebDriverWait(self.driver, seconds, 0.05).until(lambda _: condition())

    def text(self, selector):
        return self.driver.execute_script("return document.querySelector(arguments[0])?.textContent ?? ''", selector)

    def says(self, selector, text, seconds=20):
        self.until(lambda: text in self.text(selector), seconds)

    def click(self, *names):
        for name in names:
            path = f'//*[self::button or self::label][@aria-label="{name}" or starts-with(normalize-space(), "{name}")]'
            for opener in self.driver.find_elements(
                "xpath", f'//*[@aria-expanded="false"][following-sibling::*{path}]'
            ):
                if not self._usable(path):
                    opener.click()
            self.until(lambda path=path: self._usable(path)).click()

    def _usable(self, path):
        found = self.driver.find_elements("xpath", path)
        return next((one for one in found if one.is_displayed() and one.is_enabled()), None)

    def press(self, keys):
        ActionChains(self.driver).send_keys(keys).perform()

    def control(self, key):
        ActionChains(self.driver).key_down(Keys.CONTROL).send_keys(key).key_up(Keys.CONTROL).perform()

    def drag(self, first, *rest, bounds=None):
        """Drag through cells. Their pixels are worked out from where the live cells are drawn."""
        self.driver.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")
        url = self.driver.execute_script("return document.getElementById('board').toDataURL()")
        ys, xs = np.nonzero((np.array(Image.open(io.BytesIO(urlopen(url).read())).convert("RGB")) == CELL).all(axis=2))
        bounds, chain = bounds or self.board().bounds, ActionChains(self.driver, 0)
        pitch = (xs.max() + 1 - xs.min()) / bounds.width
        for at, (x, y) in enumerate([first, *rest]):
            place = xs.min() + (x - bounds.x + 0.5) * pitch, ys.min() + (y - bounds.y + 0.5) * pitch
            chain.w3c_actions.pointer_action.move_to_location(*map(int, place))
            if not at:
                chain.w3c_actions.pointer_action.pointer_down()
        chain.w3c_actions.pointer_action.pointer_up()
        chain.perform()

    def board(self):
        path = f"/api/rooms/{self.driver.current_url.rpartition('/')[2]}/export/rle"
        script = "fetch(arguments[0]).then((response) => response.text()).then(arguments[1])"
        return loads(self.driver.execute_async_script(script, path))

    def has_cells(self, cells):
        self.until(lambda: live(self.board()) == cells and self.text("#population") == str(len(cells)))


@pytest.fixture(params=[(firefox, "geckodriver"), (webkit, "WebKitWebDriver")], ids=["firefox", "webkit"])
def visit(request, server):
    (start, program), tabs = request.param, []
    driver = shutil.which(program) or pytest.skip(f"{program} is not installed")

    def visit(url=server.url):
        tabs.append(Tab(browsers.enter_context(start(driver)), url))
        return tabs[-1]

    with ExitStack() as browsers:
        yield visit
        assert [tab.driver.execute_script("return errors") for tab in tabs] == [[]] * len(tabs)


@pytest.fixture
def page(visit, tmp_path):
    page = visit()
    (file := tmp_path / "blocks.rle").write_text(BOARD)
    page.driver.find_element("id", "open-file").send_keys(str(file))
    page.has_cells(BLOCKS)
    return page


def test_drawing_playing_and_going_back(page):
    page.drag((13, 9), (15, 9))
    page.has_cells(start := BLOCKS | drawn("###", (13, 9)))
    page.click("Step")
    page.has_cells(oracle(start, 1))
    page.click("Back")
    page.has_cells(start)
    page.press(" ")
    page.until(lambda: int(page.text("#generation")) > 5)
    page.click("Pause", "History")
    page.until(lambda: page.driver.find_elements("css selector", "#chart canvas"))
    page.control("z")
    page.has_cells(BLOCKS)


def test_a_selection_goes_through_the_clipboard(page):
    page.click("Select")
    page.drag((7, 4), (10, 7))
    page.control("x")
    page.has_cells(drawn("## / ##", (20, 13)))
    page.control("v")
    page.click("Open as board")
    page.until(lambda: page.board().size is None and page.board().census() == {"block": 1})


def test_the_library_the_plane_and_learn(page):
    page.click("Patterns")
    page.says("#entries", "R-pentomino")
    assert page.driver.execute_script(f"return ({SPILLS})()") == []
    page.click("R-pentomino")
    page.says("#name", "R-pentomino")
    page.press("g")
    page.press("1103" + Keys.ENTER)
    page.says("#population", "116")
    page.click("Learn", "Name what is there")
    page.says("#objects", "beehive")
    page.click("Back to the list", "Take the tour")
    page.until(lambda: page.text("#lesson"))


def test_a_class(page, visit):
    guest = visit(page.driver.current_url)
    guest.board = page.board
    page.click("Share", "Guests can draw", "Close")
    guest.click("Pencil")
    guest.drag((13, 9), (15, 9))
    page.has_cells(BLOCKS | drawn("###", (13, 9)))
    page.click("Learn", "Predict, then reveal", "Ask the class")
    guest.click("Hand it in")
    page.click("Reveal")
    guest.until(lambda: guest.text("#tally"))
    page.click("End the prediction", "Class", "Everyone on their own board")
    guest.click("Step")
    guest.says("#generation", "1")
    page.until(lambda: page.driver.find_elements("css selector", ".tile img"))


def test_writing_and_marking_programs(page, tmp_path):
    page.click("Learn", "Write it yourself")
    page.until(lambda: page.driver.find_elements("css selector", ".code-editor"))[0].click()
    page.control("a")
    page.press(f"def game_of_life(board):{Keys.ENTER}while 1: pass")
    page.click("Test")
    page.says("#program-side", "Line 2: It was stopped", PATIENCE)
    hoard = "def game_of_life(board):\n  kept = []\n  while True: kept.append(bytearray(2**24))"
    programs = MARKS, NOT_IN_PLACE["a bit for each cell"], WRONG["survival on four"], hoard, ARRAY_IN_PLACE
    for at, program in enumerate(programs):
        (tmp_path / f"{at}.py").write_text(program)
    page.press(Keys.ESCAPE)
    page.driver.find_element("id", "programs").send_keys("\n".join(map(str, sorted(tmp_path.glob("*.py")))))
    page.says("#programs-progress", "2 of 5 right", PATIENCE)
    verdicts = [cell.text for cell in page.driver.find_elements("css selector", "#program-results .verdict")]
    assert verdicts == ["Right", "Not in place", "Wrong", "Error", "Right"]
    page.says("#program-results", "MemoryError")


def test_exported_pages_from_a_disk(visit, tmp_path):
    """Their policy forbids every request, and a breach of it is recorded as an error."""
    (board := tmp_path / "board.html").write_bytes(board_page(loads("3o!"), Appearance("ink")))
    page = visit(board.as_uri())
    page.drag((0, 3), (1, 3), bounds=Rect(0, 0, 3, 1))
    page.says("#population", "5")
    page.click("Step")
    page.says("#generation", "1")
    page.click("Play")
    page.until(lambda: int(page.text("#generation")) > 3)

    (lesson := tmp_path / "lesson.html").write_bytes(
        lesson_page(read_lesson(LESSON.encode()), "id", Appearance("ink"), False)
    )
    page = visit(lesson.as_uri())
    page.click("Next step")
    page.drag((1, 1), bounds=Rect(0, 0, 2, 2))
    page.click("Check my prediction")
    page.says("#lesson", "3 missed")
    page.driver.refresh()
    page.driver.execute_script(RECORD_ERRORS)
    page.says("#lesson", "3 missed")
    page.click("Hand in")
    page.driver.find_element("id", "student-name").send_keys("Ada")
    page.click("Copy as text")
    sent = handed_in(page.until(lambda: page.driver.find_element("id", "hand-in-text")).get_property("value"))
    assert (sent["name"], sent["answers"]) == ("Ada", [{"step": 1, "cells": [[2, 2]], "text": ""}])
