"""A seeded random walk through the page, by mouse and keyboard, with double clicks, reloads and restarts.

For a long run, set WALK_SEEDS and WALK_STEPS.
"""

import os
import random
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from lifeboard import loads
from tests.support.oracle import live, moved
from tests.support.waiting import eventually
from tests.support.wire import PATIENCE, Server

SEEDS, STEPS = int(os.environ.get("WALK_SEEDS", "1")), int(os.environ.get("WALK_STEPS", "40"))
FILES = "bo$2bo$3o!", "#CXRLE Pos=-12,-9\nx = 3, y = 1, rule = B3/S23:T24,18\n3o!", "[[0,0,0],[0,1,0],[0,0,0]]"
RECENT_DRAWINGS = 5

# Counts the requests and the socket's commands that have not been answered yet.
COUNT_UNANSWERED = r"""window.unanswered = new Set();
    const { send } = WebSocket.prototype, { fetch } = window;
    const idIn = (data) => typeof data === "string" && data.match(/"id":(\d+)/)?.[1];
    WebSocket.prototype.send = function (data) {
        const id = idIn(data), forget = () => unanswered.delete(id);
        if (id) {
            unanswered.add(id);
            this.addEventListener("message", (event) => idIn(event.data) === id && forget());
            this.addEventListener("close", forget);
        }
        send.call(this, data);
    };
    window.fetch = (...request) => {
        unanswered.add(request);
        return fetch(...request).finally(() => unanswered.delete(request));
    };"""
QUIET = """async () => {
    for (let quiet = 0; quiet < 3; quiet = unanswered.size ? 0 : quiet + 1) await new Promise(requestAnimationFrame);
}"""


def shape_of(board):
    return frozenset(moved(live(board), -board.bounds.x, -board.bounds.y)) if board.bounds else frozenset()


def state_of(board):
    return live(board), str(board.rule), board.edges, board.size, board.generation


class Walk:
    def __init__(self, visit, seed, folder, servers):
        self.random, self.folder, self.servers = random.Random(seed), folder, servers
        self.server = servers.enter_context(Server(data=folder))
        self.page = visit(self.server.url, script=COUNT_UNANSWERED)
        self.drawing, self.replaced, self.by_keyboard = None, [], False
        self.left_boards = {}

    def settled(self):
        """The board, once the page has nothing more to send and shows what the server has."""
        page = self.page
        page.tab.evaluate(QUIET)
        eventually(lambda: page.button("Play").is_visible() and not page.tab.get_by_role("progressbar").count())
        board = page.board()
        expect(page.generation).to_have_text(str(board.generation))
        expect(page.population).to_have_text(str(board.population))
        return board

    def press(self, *keys):
        self.by_keyboard = True
        for key in keys:
            self.page.keyboard.press(key)

    def use(self, name, may_double=True):
        """Click a button, double-click it, or reach it by Tab and press Enter."""
        button, way = self.page.reveal(name), self.random.choice(["click", "double click", "key"])
        self.by_keyboard = False
        if button.is_disabled():
            return
        if way == "key":
            button.focus()
            self.press("Shift+Tab", "Tab", "Enter")
        else:
            button.click(click_count=2 if way == "double click" and may_double else 1)

    def show_drawer(self, name):
        if self.page.reveal(name).get_attribute("aria-pressed") != "true":
            self.page.click(name)

    def points(self, count):
        x, y = self.random.randint(450, 700), self.random.randint(330, 480)
        return [(x + self.random.randint(-70, 70), y + self.random.randint(-70, 70)) for _ in range(count)]

    def draw(self):
        self.page.click(self.random.choice(["Pencil", "Pencil", "Line", "Rectangle", "Eraser"]))
        self.page.drag(*self.points(self.random.randint(2, 3)))

    def draw_by_keys(self):
        self.page.click("Line")
        self.press("c", "t", *self.random.choices(["ArrowRight", "ArrowDown"], k=3), "t", "c")

    def edit_selection(self):
        self.page.click("Select")
        self.page.drag(*self.points(2))
        self.press(self.random.choice(["ArrowLeft", "Shift+ArrowUp", ">", "x", "Delete"]))

    def change_setting(self):
        self.show_drawer("Board")
        if (setting := self.random.choice(["Born with 6", "Dead", "Wrap", "Infinite", "size"])) == "Born with 6":
            self.use(setting, may_double=False)
        elif setting != "size":
            self.page.choose(setting)
        elif self.page.field("Width").is_visible():
            self.page.field("Width").fill(str(self.random.randint(8, 60)))
            self.use("Resize")
        self.settled()
        if self.page.button("Cut them off").is_visible():
            self.use("Cut them off")

    def reset(self):
        self.use("Reset")

    def clear(self):
        self.use("Clear")

    def fill(self):
        self.use("Random", may_double=False)

    def open_file(self):
        self.page.open(self.random.choice(FILES))

    def start_over(self):
        if self.page.button("Start over").is_visible():
            self.use("Start over", may_double=False)

    def start_or_end_challenge(self):
        """The drawing is the same when the walk comes back to it."""
        was_in, self.drawing = self.page.button("End the lesson").is_visible(), None
        left = self.left_boards
        left[was_in] = state_of(self.settled())[0] if self.page.number() == 0 else None
        if was_in:
            self.use("End the lesson")
        else:
            self.show_drawer("Learn")
            self.page.click("Challenges")
        expect(self.page.button("Check my try")).to_be_visible(visible=not was_in)
        expect(self.page.button("Play")).to_be_enabled()
        assert left.get(not was_in) in (None, live(self.settled()))

    def travel(self):
        for name in self.random.choices(["Step", "Step", "Back"], k=2):
            self.use(name)

    def play(self):
        generation = self.page.number()
        self.use("Play", may_double=False)
        eventually(lambda: self.page.number() > generation + 2)
        self.use("Pause", may_double=False)

    def wander(self):
        self.press("Tab", *self.random.choices(["Tab", "Escape", "p", "w", "m", "i", "f"], k=3), "Escape")

    def reload(self):
        before = state_of(self.settled())
        self.page.tab.reload()
        expect(self.page.generation).not_to_be_empty()
        assert state_of(self.settled()) == before

    def restart(self):
        before, could_go_back = state_of(self.settled()), self.page.button("Back").is_enabled()
        self.stored_shapes()  # Listing the boards saves this one.
        self.server.stop()
        expect(self.page.button("Play")).to_be_disabled()
        self.server = self.servers.enter_context(Server(port=self.server.port, data=self.folder))
        expect(self.page.button("Play")).to_be_enabled(timeout=PATIENCE * 1000)
        assert state_of(self.settled()) == before
        assert self.page.button("Back").is_enabled() == could_go_back
        assert set(self.replaced[-RECENT_DRAWINGS:]) <= self.stored_shapes()

    def stored_shapes(self):
        get, (url, _, room) = self.page.tab.request.get, self.page.tab.url.rpartition("/r/")
        codes = [board["code"] for board in get(f"{url}/api/boards?room={room}").json() if board["code"] != room]
        return {shape_of(loads(get(f"{url}/api/rooms/{code}/export/rle").body())) for code in codes}

    def step(self, action):
        before, verdict = self.settled(), self.page.tab.locator("#verdict :is(.hit, .miss)")
        if action in DRAWING + REPLACING and self.page.button("Check my try").is_visible():
            self.page.click("Check my try")
            expect(verdict).to_be_visible()
        self.by_keyboard = False
        action(self)
        after = self.settled()
        if self.by_keyboard:
            eventually(self.page.shows_focus)
        if action not in DRAWING + REPLACING + RESETTING or state_of(after) == state_of(before):
            return
        if live(after) != live(before):
            expect(verdict).to_be_hidden()
        self.page.tab.locator("#board").focus()
        for key, board in ("ControlOrMeta+z", before), ("ControlOrMeta+y", after):
            self.press(key)
            assert state_of(self.settled()) == state_of(board)
        if action in REPLACING and self.drawing:
            self.replaced.append(self.drawing)
            assert self.drawing in self.stored_shapes()
        self.drawing = shape_of(after) if action in DRAWING else None


DRAWING = Walk.draw, Walk.draw, Walk.draw, Walk.draw_by_keys, Walk.edit_selection
REPLACING = Walk.clear, Walk.fill, Walk.open_file, Walk.start_over
RESETTING = Walk.change_setting, Walk.reset
ACTIONS = *DRAWING, *REPLACING, *RESETTING, Walk.travel, Walk.play, Walk.wander, Walk.reload, Walk.restart
ACTIONS += (Walk.start_or_end_challenge,)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_undo_restores_focus_shows_verdicts_expire_and_no_drawing_is_lost(visit, seed, tmp_path):
    with ExitStack() as servers:
        walk, actions = Walk(visit, seed, tmp_path, servers), []
        for number in range(STEPS):
            # Drawing from a shuffled list gives even a short walk every kind of action.
            actions = actions or walk.random.sample(ACTIONS, len(ACTIONS))
            print(number, actions[-1].__name__)
            walk.step(actions.pop())
        assert walk.replaced
