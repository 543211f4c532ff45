"""An exported soup's speed in a headless browser, beside a plain double loop: python -m tests.benchmarks.web_page"""

import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from lifeboard.takeaway.pages import board_page
from tests.benchmarks.page import DRAG
from tests.benchmarks.peers import ms, row, table
from tests.browser.page import BoardPage, launched
from tests.takeaway.test_pages import soup

SECONDS = 3
PLAIN = """(side) => {
    let cells = Uint8Array.from({ length: side * side }, () => Math.random() < 0.35), count = 0;
    for (const began = performance.now(); performance.now() - began < 1000; count++)
        cells = cells.map((alive, at) => {
            let around = -alive;
            for (let y = -1; y < 2; y++)
                for (let x = -1; x < 2; x++)
                    around += cells[(((at / side) | 0) + y + side) % side * side + (at + x + side) % side];
            return around === 3 || (alive && around === 2);
        });
    return count;
}"""


def played(tab, file, side, speed):
    file.write_bytes(board_page(soup(side), speed=speed))
    page = BoardPage(tab, file.as_uri())
    page.click("Play")
    first, times = page.number(), tab.evaluate(DRAG, [None, SECONDS])
    return len(times) / SECONDS, (page.number() - first) / SECONDS


if __name__ == "__main__":
    table(
        "soup",
        "export",
        "file",
        "frames a second at speed 60",
        "generations a second, flat out",
        "times a plain loop's",
    )
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        tab, file = launched(playwright).new_page(), Path(folder, "soup.html")
        for side in 256, 1024:
            board_page(board := soup(side))
            began, size = time.perf_counter(), len(board_page(board))
            seconds, (frames, _), (_, most) = (
                time.perf_counter() - began,
                *(played(tab, file, side, one) for one in (60, None)),
            )
            tab.goto("about:blank")
            row(
                f"{side} × {side}",
                ms(seconds),
                f"{size / 1000:.0f} kB",
                f"{frames:.0f}",
                f"{most:.0f}",
                f"{most / tab.evaluate(PLAIN, side):.1f}",
            )
