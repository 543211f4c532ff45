"""The board's view by itself, on a page that has no app and no socket."""

from tests.browser.page import ACCENT, CELL, PAPER
from tests.support.waiting import eventually

# A 40 × 30 board that fills an 800 × 600 canvas. Its source of frames and its sink for edits are one array.
MOUNT = """async () => {
    const { BoardView } = await import(new URL("board/board-view.js", document.querySelector("[rel=icon]").href));
    const canvas = Object.assign(document.createElement("canvas"), { id: "board" });
    Object.assign(canvas.style, { position: "fixed", left: 0, top: 0, width: "800px", height: "600px" });
    document.body.replaceChildren(canvas);

    const cells = new Uint8Array(40 * 30);
    cells[2 * 40 + 3] = 1;
    const status = { placement: 1, generation: "0", timeline: ["0", "0", "0"], size: [40, 30], edges: "dead" };
    const view = { x: 0n, y: 0n, columns: 40, rows: 30, log2Scale: 0, hasStates: false };
    let show;
    const showCells = () => show({ status, view, pixels: cells.slice() });
    const source = { maxViewPixels: 1024, listen: (given) => show = given, request: (asked) => window.asked = asked };
    const paint = async (stroke) => {
        for (const [x, y] of stroke.cells) cells[(Number(stroke.y) + y) * 40 + Number(stroke.x) + x] = stroke.alive;
        showCells();
        return true;
    };
    new BoardView(canvas, source, { paint, send: async () => false });
    showCells();
}"""


def test_it_is_drawn_on_and_zoomed_with_only_a_source_of_frames_and_a_sink_for_edits(page, server):
    page.tab.goto(f"{server.url.rstrip('/')}/join")
    traffic = []
    page.tab.on("websocket", lambda socket: traffic.append(socket.url))
    page.tab.on("request", lambda sent: traffic.append(sent.url))
    page.tab.evaluate(MOUNT)

    def colours(*xs):
        pixels = page.pixels()
        return [tuple(pixels[50, 20 * x + 10]) for x in xs]

    assert colours(3, 4) == [CELL, PAPER]
    page.drag((210, 50), (250, 50), release=False)
    assert colours(10, 11, 12, 13) == [ACCENT, ACCENT, ACCENT, PAPER]
    page.mouse.up()
    page.mouse.click(70, 50)
    eventually(lambda: colours(3, 10, 11, 12, 13) == [PAPER, CELL, CELL, CELL, PAPER])

    columns = page.tab.evaluate("asked.view.width")
    page.mouse.wheel(0, -300)
    eventually(lambda: page.tab.evaluate("asked.view.width") < columns)
    assert traffic
    assert all("/static/" in url for url in traffic)
