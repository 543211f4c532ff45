"""Starting Python in the page, and marking thirty files: python -m tests.benchmarks.programs

The peer is this Python, running the same harness and marker on the same files with no browser and no sockets.
"""

import time
from itertools import cycle, islice
from statistics import median

from playwright.sync_api import expect, sync_playwright

from tests.benchmarks.peers import row, table
from tests.browser.page import BoardPage, launched
from tests.support.marking import marked
from tests.support.programs import MARKS, NOT_IN_PLACE, RIGHT, WITH_A_BUFFER, WRONG
from tests.support.wire import Server

ROUNDS = 3
PROGRAMS = list(islice(cycle((RIGHT | WITH_A_BUFFER | NOT_IN_PLACE | WRONG).values()), 30))


def seconds_to_mark(page, programs):
    files = [
        {"name": f"{at}.py", "mimeType": "text/plain", "buffer": program.encode()}
        for at, program in enumerate(programs)
    ]
    began = time.perf_counter()
    page.tab.set_input_files("#programs", files)
    done = f"document.getElementById('programs-progress')?.textContent.endsWith('of {len(files)} right')"
    page.tab.wait_for_function(f"() => {done}", polling=20, timeout=120_000)
    expect(page.tab.locator("#program-results")).not_to_contain_text("Error")
    seconds = time.perf_counter() - began
    page.click("Clear the list")
    return seconds


def measure(browser, server):
    with browser.new_context(bypass_csp=True) as context:
        page = BoardPage(context.new_page(), server.url)
        first, thirty = seconds_to_mark(page, [MARKS]), seconds_to_mark(page, PROGRAMS)
        another = seconds_to_mark(page, [MARKS])
    began = time.perf_counter()
    for program in PROGRAMS:
        marked(program)
    return first - another, another, thirty, time.perf_counter() - began


if __name__ == "__main__":
    with Server() as server, sync_playwright() as playwright:
        browser = launched(playwright)
        *ours, peer = map(median, zip(*[measure(browser, server) for _ in range(ROUNDS)], strict=True))
    table("starting Python", "one right file", "thirty files", "to CPython's time")
    row(*(f"{seconds:.1f} s" for seconds in ours), f"{ours[-1] / peer:.1f}")
