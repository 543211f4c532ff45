"""Mark many files: no student's file is lost, and no failure but a program's own becomes its verdict."""

import io
import json
import struct
import warnings
import zipfile

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.browser.test_programs import file, has_verdict, is_accessible
from tests.support.programs import (
    ARRAY_IN_PLACE,
    COUNT,
    HIGHLIFE_ON_A_TORUS,
    MARKS,
    NEW_BOARD,
    NOT_IN_PLACE,
    ON_A_SET,
    RIGHT,
    WITH_A_BUFFER,
    WITH_ARRAYS,
    WRONG,
)
from tests.support.wire import PATIENCE, Server, running_first

FAULTY = WRONG["survival on four"]
AS_ON_PLAIN_HTTP = "delete Crypto.prototype.subtle; delete Crypto.prototype.randomUUID"
FLAGS_AT, SIZE_AT = 8, 24
"""Offsets in an entry of a zip's directory."""


def zipped(files):
    """`files` is a dict, or pairs if a name comes twice."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive, warnings.catch_warnings(action="ignore"):
        for name, contents in files.items() if isinstance(files, dict) else files:
            archive.writestr(name, contents)
    return data.getvalue()


def zipped_with_raw_name(name):
    """The name is these bytes, with no flag that says how to read them."""
    return zipped({"?" * len(name): MARKS}).replace(b"?" * len(name), name)


def with_field(archive, offset, value):
    """The zip with another number in its first entry's header and its directory."""
    data, layout = bytearray(archive), "<H" if offset == FLAGS_AT else "<I"
    for at in offset - 2, data.index(b"PK\1\2") + offset:
        struct.pack_into(layout, data, at, value)
    return bytes(data)


def add(page, files, progress):
    """Returns each row's file, verdict and mistake."""
    page.tab.set_input_files("#programs", files)
    return [row[2:] for row in table(page, progress)]


def table(page, progress):
    """Each row's student, score, file, verdict and mistake. The reference promises the places of file and verdict."""
    expect(page.tab.locator("#programs-progress")).to_have_text(progress, timeout=PATIENCE * 1000)
    cells = "rows => rows.map((row) => [2, 3, 0, 1, 4].map((at) => row.cells[at].textContent))"
    return page.tab.locator("#program-results > tbody > tr").evaluate_all(cells)


def downloaded(page, button):
    with page.tab.expect_download() as download:
        page.click(button)
    return download.value.path().read_bytes()


def change_worker(page, script):
    """Run this in each of Python's workers, after its own code."""

    def changed(route):
        response = route.fetch()
        route.fulfill(response=response, body=f"{response.text()}\n{script}")

    page.tab.route("**/python/worker.js", changed)


def test_many_files_are_marked_each_in_a_python_of_its_own(page, tmp_path):
    spoiler = "import builtins, itertools\nbuiltins.range = itertools.product = None\n"
    files = [
        file("a.py", spoiler),
        file("b.py", RIGHT["leetcode"].encode("utf-16")),
        file("=c.py", WRONG["index −1 wrapping two sides"]),
        file("d.py", "import os\nos._exit(0)"),
        file("e.zip", zipped({
            "e/bits.py": NOT_IN_PLACE["a bit for each cell"], "e/rows.py": WITH_A_BUFFER["two rows"],
            "e/vast.py": "#" * 200_001, "e/notes.txt": "", "__MACOSX/e/._rows.py": "",
        })),
        file("f.zip", "not a zip"),
    ]  # fmt: skip
    page.tab.set_input_files("#programs", files)
    expect(page.tab.locator("#programs-progress")).to_have_text("2 of 8 right", timeout=PATIENCE * 1000)
    expect(page.tab.locator("#program")).to_contain_text("Not Python, so left out: e.zip/e/notes.txt.")
    is_accessible(page)
    cell = page.tab.locator("#program-results .cells td").bounding_box()
    assert cell["width"] == cell["height"]
    _, heading, wrong, *rest = load_workbook(io.BytesIO(downloaded(page, "Download workbook"))).active.values
    assert heading == ("Student", "Score", "File", "Verdict", "Mistake", "Failing board")
    assert wrong == ("=c", 0, "=c.py", "Wrong", "Index −1 wrapping two sides", "[[1]]")
    assert [(name, verdict, (mistake or "")[:20]) for _, _, name, verdict, mistake, _ in rest] == [
        ("a.py", "Error", "No function takes ju"),
        ("b.py", "Right", ""),
        ("d.py", "Error", "It made Python crash"),
        ("e.zip/e/bits.py", "Not in place", "The cells are right,"),
        ("e.zip/e/rows.py", "Right", ""),
        ("e.zip/e/vast.py", "Error", "This file is past th"),
        ("f.zip", "Error", "This zip is damaged,"),
        ("e.zip/e/notes.txt", "Left out", "It is not Python."),
    ]
    scores = downloaded(page, "Scores as CSV").decode("utf-8-sig").splitlines()
    assert scores[:4] + scores[-1:] == ["Student,Score", "'=c,0", "a,0", "b,1", "f,"]
    page.click("b.py")
    expect(page.field("Your program")).to_contain_text("class Solution")
    has_verdict(page, "Right")
    page.click("Back to the list")

    (tmp_path / "late" / "g").mkdir(parents=True)
    for path in "late/g/main.py", "late/.hidden.py", "a.py":
        (tmp_path / path).write_text(MARKS)
    dragged = {"items": [], "files": [str(tmp_path / "late"), str(tmp_path / "a.py")], "dragOperationsMask": 1}
    for kind in "dragEnter", "dragOver", "drop":
        page.devtools.send("Input.dispatchDragEvent", {"type": kind, "x": 600, "y": 400, "data": dragged})
    expect(page.tab.locator("#programs-progress")).to_have_text("4 of 10 right")
    expect(page.button("late/g/main.py")).to_be_visible()
    page.click("Clear the list")
    expect(page.button("Choose files…")).to_be_visible()


def test_students_are_named_as_moodle_and_canvas_name_them_each_with_their_own_helpers(page):
    cells = [("markdown", "Life"), ("code", ["%matplotlib inline\n", "import turtle"]), ("code", MARKS)]
    notebook = json.dumps({"cells": [{"cell_type": kind, "source": source} for kind, source in cells]})
    importing = f"from rules import fate\ndef tick(board):\n    return {NEW_BOARD}"
    moodle = {
        "Student A_11_assignsubmission_file_/main.py": importing,
        "Student A_11_assignsubmission_file_/rules.py": COUNT,
        "Student B_12_assignsubmission_file/work.zip": zipped(
            {"main.py": importing, "rules.py": COUNT.replace("0 <= ", "")}
        ),
        "Student B_13_assignsubmission_file_life.ipynb": notebook,
        "Student C_14_assignsubmission_file_/main.py": importing,
        "Student D_15_assignsubmission_file_/life.pdf": "",
    }
    canvas = {"studente_LATE_2001_90001_main.py": importing, "studente_LATE_2001_90002_rules-1.py": COUNT}
    plain = {"f/main.py": importing, "f/rules.py": COUNT, "late/g.py": MARKS, "late/h.py": FAULTY}
    page.tab.set_input_files(
        "#programs", [file(f"{at}.zip", zipped(one)) for at, one in enumerate([moodle, canvas, plain])]
    )
    rows = table(page, "2 of 9 right")
    assert [(student, score, verdict) for student, score, _, verdict, _ in rows] == [
        ("Student A", "0", "Not in place"),
        ("Student B", "0", "Wrong"),
        ("Student B (2)", "1", "Right"),
        ("Student C", "0", "Error"),
        ("Student D", "", "Error"),
        ("studente", "0", "Not in place"),
        ("2.zip/f", "0", "Not in place"),
        ("2.zip/late/g", "1", "Right"),
        ("2.zip/late/h", "0", "Wrong"),
    ]
    assert "No module named 'rules'" in rows[3][4]
    page.field("Task").select_option("returned")
    table(page, "5 of 9 right")
    is_accessible(page)
    assert downloaded(page, "Scores as CSV").decode("utf-8-sig").splitlines()[1:3] == ["Student A,1", "Student B,0"]
    page.button("main.py").first.click()
    expect(has_verdict(page, "Right")).to_contain_text("The function tick was marked.")


def test_the_teacher_sets_the_rule_the_edges_or_the_infinite_board(page):
    add(page, [file("set.py", ON_A_SET), file("torus.py", HIGHLIFE_ON_A_TORUS)], "0 of 2 right")
    page.field("Task").select_option("set of cells")
    assert table(page, "1 of 2 right")[0][3] == "Right"
    page.field("Task").select_option("in place")
    page.field("Edges").select_option("wrap")
    for rule in "WireWorld", "23/36":
        page.field("Rule").fill(rule)
        page.keyboard.press("Enter")
        expect(page.tab.locator("#program .caveat")).to_have_count(int(rule == "WireWorld"))
    expect(page.field("Rule")).to_have_value("B36/S23")
    assert table(page, "1 of 2 right")[1][3] == "Right"


def test_numpy_is_fetched_only_when_it_is_imported_and_no_script_decides_a_verdict(page):
    fetched = "performance.getEntriesByType('resource').filter(({name}) => name.includes('numpy')).length"
    scripts = [
        "import pygame, turtle, matplotlib.pyplot as plt\nname = input()",
        "import time\nwhile True:\n    try:\n        time.sleep(9)\n        input()\n    except:\n        pass",
    ]
    large_marks = (
        RIGHT["leetcode"]
        .replace("|= 2", "+= 1024")
        .replace(">>= 1", ">>= 10")
        .replace("- board[i][j]", "- board[i][j] % 2")
    )
    files = [file(f"{at}.py", text) for at, text in enumerate([large_marks, *(MARKS + one for one in scripts)])]
    rows = add(page, files, "3 of 3 right")
    assert ("'turtle'" in rows[1][2], "never ends" in rows[2][2], page.tab.evaluate(fetched)) == (True, True, 0)
    demo = "\nprint(evolve(np.random.default_rng().integers(2, size=(9, 9))))"
    rows = add(page, [file("a.py", WITH_ARRAYS + demo), file("b.py", ARRAY_IN_PLACE)], "4 of 5 right")
    assert (rows[3][1], "skipped" in rows[3][2], page.tab.evaluate(fetched)) == ("Not in place", False, 1)


def test_files_of_one_name_are_all_kept_and_told_apart_but_not_doubled(page):
    alice = file("alice.zip", zipped({"life.py": MARKS}))
    assert add(page, [alice], "1 of 1 right") == [["life.py", "Right", ""]]
    files = [
        file("bob.zip", zipped([("life.py", FAULTY), ("life.py", MARKS)])),
        *[file("life.py", "")] * 2,
        *(file("work.zip", zipped({"./life.py": text})) for text in (MARKS, "")),
    ]
    add(page, [alice, *files], "3 of 7 right")
    assert [row[:2] for row in add(page, [*files, file("life.py", MARKS)], "4 of 8 right")] == [
        ["alice.zip/life.py", "Right"],
        ["bob.zip/life.py", "Wrong"],
        ["bob.zip/life.py (2)", "Right"],
        ["life.py", "Error"],
        ["life.py (2)", "Error"],
        ["life.py (3)", "Right"],
        ["work.zip/./life.py", "Right"],
        ["work.zip/./life.py (2)", "Error"],
    ]
    expect(page.tab.locator("#program")).to_contain_text("Some files have the same name.")


def test_zips_in_zips_are_read_with_their_names_and_within_limits(visit):
    page, one = visit(script=AS_ON_PLAIN_HTTP), zipped({"life.py": MARKS})
    inner = {
        "deep.zip": zipped({"2.zip": zipped({"3.zip": one})}),
        "empty.zip": zipped({}),
        "liar.zip": with_field(zipped({"life.py": "#" * 300_000}), SIZE_AT, 10),
        "locked.zip": with_field(one, FLAGS_AT, 1),
        "mac.zip": zipped_with_raw_name("Mu\u0308ller.py".encode()),
        "windows.zip": zipped_with_raw_name("7b\\Möller.py".encode("cp850")),
    }
    rows = add(page, [file("class.zip", zipped(inner))], "2 of 6 right")
    assert [(name, mistake[:22]) for name, _, mistake in rows] == [
        ("deep.zip/2.zip/3.zip", "This zip is inside 3 o"),
        ("empty.zip", "This zip is empty."),
        ("liar.zip/life.py", "This file is damaged, "),
        ("locked.zip/life.py", "This file is encrypted"),
        ("mac.zip/Müller.py", ""),
        ("windows.zip/7b/Möller.py", ""),
    ]
    vast = with_field(zipped({"a.zip": "x"}), SIZE_AT, 90 * 2**20)
    for files, limit in [
        ([file("vast.zip", vast)] * 3, "200 MB"),
        ([file("many.zip", zipped([(".x", "")] * 10_001))], "10,000 files"),
        ([file("many.zip", zipped([("a.py", "")] * 501))], "500 programs"),
    ]:
        page.tab.set_input_files("#programs", files)
        expect(page.tab.locator("#program .caveat")).to_contain_text(f"past the limit of {limit}")
    expect(page.tab.locator("#programs-progress")).to_have_text("2 of 6 right")


def test_marking_waits_out_the_server_s_limit_on_requests(visit, tmp_path):
    script = """
import limits
from lifeboard.web.access.rate_limits import *
LIMITS["marking"] = LIMITS["work"] = EachMinute(3, 3)
limits.RateLimitItemPerMinute = lambda most: limits.RateLimitItemPerSecond(most, 2)
"""
    with Server(**running_first(tmp_path, script)) as server:
        page, replies = visit(server.url), []
        page.tab.on("response", lambda reply: replies.append(reply) if reply.url.endswith("/mark") else None)
        add(page, [file("a.py", MARKS), file("b.py", MARKS)], "2 of 2 right")
        assert {"batch": None, "marking": None} in [reply.json() for reply in replies]


# These take the place of a worker's answer to a job.
BEFORE_JOBS = "const usual = onmessage; onmessage = (event) => (event.data.method && (%s)) || usual(event);"
FAILURES = {
    "cannot instantiate": ("WebAssembly.instantiate = async () => { throw new Error() }", "could not be started"),
    "has no room for Python": (
        "WebAssembly.instantiate = new Proxy(WebAssembly.instantiate, { apply: async (usual, _, [module, imports]) =>"
        "imports?.env ? fail() : usual(module, imports) })",
        "could not be started",
    ),
    "never starts": ("onmessage = null", "could not be started"),
    "fails at every job": (BEFORE_JOBS % "fail()", "has stopped working"),
    "is refused memory": (
        "WebAssembly.Memory.prototype.grow = new Proxy(WebAssembly.Memory.prototype.grow, {"
        "apply: (grow, memory, pages) => (answer ? fail() : grow.apply(memory, pages)) })",
        "out of memory",
    ),
}


@pytest.mark.parametrize("failure", FAILURES)
def test_a_failure_of_the_browser_is_said_and_is_no_verdict(visit, failure):
    hurry = "const usual = setInterval; setInterval = (tick, ms) => usual(tick, ms / 100)"
    page, (script, words) = visit(script=hurry if failure == "never starts" else ""), FAILURES[failure]
    change_worker(page, script)
    page.tab.set_input_files("#programs", file("a.py", f"table = bytearray(2**26)\n{MARKS}"))
    expect(page.tab.locator("#program .caveat")).to_contain_text(words)
    expect(page.tab.locator("#programs-progress")).to_have_text("Marked 0 of 1")
    expect(page.button("Go on")).to_be_visible()


def test_marking_goes_on_after_a_lost_connection_and_a_worker_that_dies_once(visit):
    dying = """
        const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (job) {
            if (job.method !== "measure" || window.hasDied) return post.call(this, job);
            window.hasDied = this.dispatchEvent(new Event("error"));
        }"""
    page = visit(script=dying)
    page.tab.route("**/programs/mark", lambda route: route.abort(), times=1)
    page.tab.set_input_files("#programs", file("a.py", MARKS))
    expect(page.tab.locator("#program .caveat")).to_contain_text("The server cannot be reached.")
    page.click("Go on")
    expect(page.tab.locator("#programs-progress")).to_have_text("1 of 1 right")
    assert page.tab.evaluate("window.hasDied")


def test_a_right_program_is_right_though_the_clocks_jump_an_hour(page):
    jumping = """
        for (const clock of [Date, performance]) {
            let [now, looks] = [clock.now.bind(clock), 0];
            clock.now = () => now() + 3_600_000 * Math.floor((answer ? ++looks : 0) / 500);
        }"""
    change_worker(page, jumping)
    add(page, [file("a.py", MARKS)], "1 of 1 right")
