"""Write it yourself, with the real Python in the browser. That is slow to start, so each test does several things."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.page import TABLET, BoardPage
from tests.browser.screens import SPILLS, violations_on
from tests.support.lessons import CODE_LESSON
from tests.support.marking import marked
from tests.support.programs import MARKS, NOT_IN_PLACE, RIGHT, WRONG
from tests.support.wire import PATIENCE

GLIDER = "x = 3, y = 3\nbo$2bo$3o!"
MELTS = "updating in place without keeping the old state"


def function(*lines):
    return "def game_of_life(board):\n" + "".join(f"    {line}\n" for line in lines)


def write(page, program):
    page.field("Your program").focus()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.press("Delete")
    page.keyboard.insert_text(program)


def has_verdict(page, verdict):
    expect(page.tab.locator("#program-verdict")).to_have_text(verdict, timeout=PATIENCE * 1000)
    return page.tab.locator("#program-side")


def marks(page, program, verdict):
    """Returns the details beside the editor."""
    write(page, program)
    page.click("Test")
    return has_verdict(page, verdict)


def is_accessible(page):
    assert [rule["id"] for rule in violations_on(page.tab)] + page.tab.evaluate(SPILLS) == []


def file(name, contents):
    data = contents.encode() if isinstance(contents, str) else contents
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


@pytest.mark.main_flow
def test_a_wrong_program_is_tested_watched_and_stepped_through_and_then_put_right(page):
    loaded = "performance.getEntriesByType('resource').map(({name}) => name).join()"
    assert not re.search("pyodide|codemirror|/programs/", page.tab.evaluate(loaded))
    page.show(GLIDER)
    page.click("Learn", "Write it yourself")
    details = marks(page, WRONG[MELTS], "Wrong")
    expect(details).to_contain_text(re.compile(f"{MELTS}.*Before.*Expected.*Got.*should be", re.S))
    is_accessible(page)

    page.click("Watch it run")
    expect(page.tab.locator("#watched")).to_contain_text("Generation 1. This is the first generation that is wrong")
    is_accessible(page)
    page.click("Go on")
    expect(page.tab.locator("#watched")).to_contain_text("It went wrong at generation 1")
    assert page.board().generation == 0
    page.keyboard.press("Escape")

    write(page, function("board[0][0] = 7", "size = len(board)"))
    expect(page.tab.locator("#program-verdict")).to_have_text("It has changed since this test.")
    page.click("Step through")
    expect(page.tab.locator("#walk-line")).to_contain_text("Line 2 wrote row 0, column 0.")
    expect(page.tab.locator("#program .cells td").first).to_have_text("7")
    page.keyboard.press("PageDown")
    expect(page.tab.locator(".variables")).to_contain_text("size")
    is_accessible(page)
    page.click("Back to the program")

    expect(marks(page, NOT_IN_PLACE["returned"], "Not in place")).to_contain_text("returned and not written")
    expect(marks(page, RIGHT["leetcode"], "Right")).to_contain_text(re.compile(r"On 8 × 8.*bytes.*On 64 × 64", re.S))
    page.click("Start again", "Bring mine back", "Start again")
    expect(page.field("Your program")).not_to_contain_text("class Solution")
    page.tab.reload()
    page.click("Learn", "Write it yourself")
    expect(page.field("Your program")).to_contain_text("class Solution")


def test_a_program_that_fails_or_runs_away_is_stopped_at_its_line_with_the_keyboard_alone(page):
    page.click("Learn", "Write it yourself")
    write(page, "")
    page.keyboard.type("def game_of_life(board):\nprint('<b>hi')\nboard[99]")
    page.keyboard.press("ControlOrMeta+Enter")
    details = has_verdict(page, "Error")
    expect(details).to_contain_text("Line 3: IndexError: list index out of range")
    expect(details.locator(".printed")).to_have_text("<b>hi")
    expect(page.tab.locator(".cm-line.failed")).to_have_text("board[99]")
    page.keyboard.press("Escape")
    expect(page.button("Test")).to_be_focused()

    flood = marks(page, function("while True: print('again' * 99)"), "Error")
    expect(flood).to_contain_text(re.compile("Line 2: It was stopped after 2 seconds.*…", re.S))
    page.click("Step through")
    page.field("Progress").press("End")
    expect(page.tab.locator("#walk-line")).to_contain_text("the program goes on")
    page.keyboard.press("Escape")
    endless = function("return game_of_life(board)")
    expect(marks(page, endless, "Error")).to_contain_text("Line 2: RecursionError")
    hoard = function("kept = []", "while True: kept.append(bytearray(2**24))")
    expect(marks(page, hoard, "Error")).to_contain_text("Line 3: MemoryError")
    marks(page, MARKS, "Right")


def test_a_notebook_that_is_dropped_on_the_editor_becomes_its_code(page, tmp_path):
    cells = [{"cell_type": "code", "source": source} for source in ("!pip install pygame", MARKS)]
    (path := tmp_path / "life.ipynb").write_text(json.dumps({"cells": cells}))
    page.click("Learn", "Write it yourself")
    write(page, "")
    box = page.field("Your program").bounding_box()
    dragged = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for kind in "dragEnter", "dragOver", "drop":
        page.devtools.send(
            "Input.dispatchDragEvent", {"type": kind, "x": box["x"] + 20, "y": box["y"] + 15, "data": dragged}
        )
    expect(page.field("Your program")).to_contain_text("# %% Cell 2")
    page.click("Test")
    has_verdict(page, "Right")


def test_a_program_cannot_reach_the_app_s_routes_cookies_or_page(browser, server):
    """The second half takes it that a program has found its way from Python to the whole of its worker."""
    with browser.new_context() as context:
        page = BoardPage(context.new_page(), server.url)
        page.click("Learn", "Write it yourself")
        route = page.tab.url.replace("/r/", "/api/rooms/") + "/export/rle"
        reaching = f"""\
import js, pyodide.code, pyodide.http
for attempt in [
    lambda: js.document.cookie, lambda: js.localStorage, lambda: js.fetch("{route}"),
    lambda: pyodide.code.run_js("self"), lambda: pyodide.http.open_url("{route}"),
    lambda: "Python itself works.",
]:
    try:
        print(attempt())
    except Exception:
        print("No.")
"""
        expect(marks(page, reaching, "Error").locator(".printed")).to_have_text("No. " * 5 + "Python itself works.")

        reach = """async (route) => {
            const ways = {
                request() {
                    const request = new XMLHttpRequest();
                    request.open("GET", route, false);
                    request.send();
                },
                fetch: () => Object.getPrototypeOf(Object.getPrototypeOf(self)).fetch.call(self, route),
                socket: () => new Promise((onopen, onerror) => {
                    const address = new URL("/socket.io/?EIO=4&transport=websocket", route.replace("http", "ws"));
                    Object.assign(new WebSocket(address), { onopen, onerror });
                }),
                script: () => import(new URL("/static/any/edit/brush.js?again", route)),
                worker: () => new Promise((onmessage, onerror) => {
                    const script = URL.createObjectURL(new Blob(["postMessage(1)"]));
                    Object.assign(new Worker(script), { onmessage, onerror });
                }),
                page: () => document.cookie,
                storage: () => localStorage.length,
            };
            const results = await Promise.allSettled(Object.values(ways).map(async (way) => way()));
            return Object.keys(ways).filter((_, at) => results[at].status === "fulfilled");
        }"""
        with page.tab.expect_worker() as started:
            page.tab.evaluate("window.kept = new Worker('/static/any/programs/python/worker.js', { type: 'module' })")
        assert started.value.evaluate(reach, route) == []
        with page.tab.expect_worker() as started:
            page.tab.evaluate("window.kept = new Worker('/static/any/edit/brush.js', { type: 'module' })")
        assert {"request", "fetch", "socket", "script"} <= set(started.value.evaluate(reach, route))


def test_a_class_s_programs_are_tries_and_the_teacher_s_marking_overrules_a_forged_one(page, visit):
    host = page
    host.tab.set_input_files("#open-file", file("code.toml", CODE_LESSON))
    host.field("Pace").select_option("own")
    host.click("Start lesson")
    student = visit(host.tab.url, **TABLET | {"device_scale_factor": 1})
    student.click("Open the editor")
    expect(student.field("Your program")).to_contain_text("# Begin here.")
    student.field("Your program").focus()
    student.click("Indent more")
    expect(student.tab.locator(".cm-line").first).to_have_js_property("textContent", "    def game_of_life(board):")

    (_, right_results), held = marked(MARKS), []
    student.tab.route(
        "**/lesson/work",
        lambda sent: sent.continue_(post_data=json.dumps(sent.request.post_data_json | {"results": right_results})),
    )
    host.tab.route("**/marking", lambda sent: held.append(sent))
    marks(student, WRONG[MELTS], "Wrong")
    is_accessible(student)
    expect(student.tab.locator("#lesson")).to_contain_text("Solved!")
    student.tab.reload()
    student.click("Open the editor")
    expect(student.field("Your program")).to_contain_text("rows, columns")

    host.click("Their boards", "Pause everyone")
    expect(student.tab.locator("#program")).to_contain_text("The host has paused everyone.")
    student.field("Your program").press_sequentially("w # Too late")
    expect(student.field("Your program")).not_to_contain_text("Too late")
    host.tab.locator(".tile").click()
    host.click("See their program")
    expect(host.field("Your program")).to_contain_text("rows, columns")
    has_verdict(host, "Wrong")
    host.click("Close", "Back to the wall")

    host.click("Results")
    expect(host.tab.locator("#results td").first).to_have_text("unconfirmed")
    held[0].continue_()
    host.tab.unroute("**/marking")
    expect(host.tab.locator("#lesson")).to_contain_text("0 of 1 solved", timeout=PATIENCE * 1000)
    expect(host.tab.locator("#results td").first).to_have_text("")
    host.tab.locator("#results td button").first.click()
    expect(host.tab.locator("dialog[open]")).to_contain_text(f"Wrong: {MELTS}")
    host.click("Open on my screen")
    expect(host.field("Your program")).to_contain_text("rows, columns")
    host.click("Close", "End the lesson")
    expect(student.tab.locator("#program")).to_contain_text("The lesson has ended.")
    student.click("Back to the board", "Learn", "Write it yourself")
    expect(student.field("Your program")).to_contain_text("rows, columns")


def test_a_browser_that_is_too_old_is_told_so_and_can_still_check_pasted_output(visit):
    for lacking in "window.WebAssembly", "ShadowRoot.prototype.adoptedStyleSheets":
        page = visit(script=f"delete {lacking}")
        page.click("Learn", "Write it yourself")
        expect(page.tab.locator("#program")).to_contain_text("It needs Safari 16.4")
        page.tab.set_input_files("#programs", file("a.py", MARKS))
        expect(page.tab.get_by_role("radio", name="Mark many files")).to_be_checked()
        expect(page.tab.locator("#program")).to_contain_text("It needs Safari 16.4")
        assert "pyodide" not in page.tab.evaluate("JSON.stringify(performance.getEntriesByType('resource'))")
    page.choose("Check pasted output")
    expect(page.field("The start")).to_be_visible()
