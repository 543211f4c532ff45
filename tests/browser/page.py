"""Drives the page as a user does: by accessible names, pixels and downloads, never through its scripts' state."""

import base64
import io
import re
import shutil
import time
from contextlib import suppress

import numpy as np
from PIL import Image
from playwright.sync_api import Error, expect

from lifeboard import loads
from tests.support.oracle import live
from tests.support.waiting import eventually
from tests.support.wire import PATIENCE

PHONE = {"size": (360, 640), "has_touch": True, "is_mobile": True, "device_scale_factor": 3}
TABLET = PHONE | {"size": (820, 1180), "device_scale_factor": 2}
CELL, ACCENT, PAPER, BACKDROP = (0x22, 0x21, 0x36), (0x57, 0x50, 0xDD), (255, 255, 255), (0xF2, 0xF2, 0xF6)
SIGNAL = (0xD9, 0x48, 0x0F)
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
# The headless shell is tried first, because it runs the tests in two thirds of the time.
PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "microsoft-edge"]


def launched(playwright):
    """The first Chrome, Chromium or Edge that starts, if any does."""
    choices = [{"executable_path": path} for path in map(shutil.which, PROGRAMS) if path]
    for choice in [*choices, {"channel": "chrome"}, {"channel": "msedge"}, {}]:
        with suppress(Error):
            return playwright.chromium.launch(args=QUIET, **choice)
    return None


class BoardPage:
    def __init__(self, tab, url, translations=None):
        """Controls are always named by their English. `translations` gives their names on this page."""
        self.say = lambda english: (translations or {}).get(english, english)
        self.tab, self.mouse, self.keyboard = tab, tab.mouse, tab.keyboard
        self.generation, self.population = tab.locator("#generation"), tab.locator("#population")
        self.messages, self.speed = (
            tab.locator("#messages, dialog[open] .messages").last,
            tab.get_by_role("slider", name=self.say("Speed")),
        )
        self.devtools = tab.context.new_cdp_session(tab)
        tab.goto(url)
        expect(self.generation).not_to_be_empty(timeout=PATIENCE * 1000)

    def button(self, name):
        return self.tab.get_by_role("button", name=self.say(name), exact=True)

    def click(self, *names):
        for name in names:
            self.reveal(name).click()

    def reveal(self, name):
        """The button of this name, once the menu that it is folded into has been opened."""
        for opener in self.tab.locator(f'[aria-expanded="false"]:has(+ * [aria-label="{self.say(name)}"])').all():
            if opener.is_visible() and not self.button(name).is_visible():
                opener.click()
        return self.button(name)

    def field(self, name):
        return self.tab.get_by_label(self.say(name), exact=True)

    def choose(self, name):
        self.tab.locator("label", has=self.tab.get_by_role("radio", name=self.say(name))).click()

    def open(self, text, name=""):
        with self.tab.expect_response("**/open?*", timeout=PATIENCE * 1000):
            self.tab.set_input_files(
                "#open-file", {"name": name or ".rle", "mimeType": "text/plain", "buffer": text.encode()}
            )

    def show(self, text):
        """Open a pattern and wait until it is shown."""
        self.open(text, f"{time.monotonic_ns()}.rle")
        expect(self.tab.locator("#name")).to_have_text(re.compile(r"^\d+$"))
        expect(self.population).to_have_text(str(loads(text).population))

    def board(self):
        return loads(self.tab.request.get(self.tab.url.replace("/r/", "/api/rooms/") + "/export/rle").body())

    def has_cells(self, cells):
        expect(self.population).to_have_text(str(len(cells)))
        assert live(self.board()) == cells

    def number(self):
        return int(self.generation.text_content())

    def shows_focus(self):
        return self.tab.evaluate("""() => {
            const focused = document.activeElement, box = focused.getBoundingClientRect();
            const isInView = box.width && box.bottom > 0 && box.top < innerHeight && focused.checkVisibility();
            const hasRing = (one) => getComputedStyle(one).outlineStyle !== "none";
            return focused !== document.body && isInView && [focused, focused.parentElement].some(hasRing);
        }""")

    def pixels(self):
        """The canvas, in device pixels."""
        url = self.tab.evaluate("""async () => {
            for (const _ of "12") await new Promise(requestAnimationFrame);
            return document.getElementById("board").toDataURL();
        }""")
        return np.array(Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).convert("RGB"))

    def box_of(self, colour):
        """Left, top, right and bottom of where a colour is, in CSS pixels; None if it is nowhere."""
        pixels = self.pixels()
        red, green, blue = (pixels[..., channel] == colour[channel] for channel in range(3))
        ys, xs = np.nonzero(red & green & blue)
        ratio = pixels.shape[1] / self.tab.viewport_size["width"]
        return np.array([xs.min(), ys.min(), xs.max() + 1, ys.max() + 1]) / ratio if len(xs) else None

    def finder(self, bounds=None):
        """A function from a cell to its middle in CSS pixels, given the live cells' bounds and where they are drawn."""
        bounds = bounds or self.board().bounds
        left, top, right, bottom = eventually(lambda: (box := self.box_of(CELL)) is not None and tuple(box))
        across, down = (right - left) / bounds.width, (bottom - top) / bounds.height
        return lambda x, y: (left + (x - bounds.x + 0.5) * across, top + (y - bounds.y + 0.5) * down)

    def drag(self, first, *rest, release=True, **options):
        self.mouse.move(*first)
        self.mouse.down(**options)
        for point in rest:
            self.mouse.move(*point)
        if release:
            self.mouse.up(**options)

    def tap(self, x, y, miss=(4, -3), slip=(-3, 4)):
        """A real touch, which like a finger's lands a little off the point and slips before it lifts."""
        self.touch("Start", (x + miss[0], y + miss[1]))
        self.touch("Move", (x + miss[0] + slip[0], y + miss[1] + slip[1]))
        self.touch("End")

    def cell_pixels(self):
        """The side of a cell in CSS pixels, worked out from where the live cells are drawn."""
        at = self.finder()
        return at(1, 0)[0] - at(0, 0)[0]

    def touch(self, kind, *points):
        fingers = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(points)]
        self.devtools.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
