// What the page's tests share: seeded numbers, a board with no canvas, and stand-ins for the browser and the server.
import { CellImage } from "../../static/board/cell-image.js";
import { Viewport } from "../../static/board/viewport.js";
import { Editor } from "../../static/edit/editor.js";
import { Outbox } from "../../static/net/outbox.js";
import { observe } from "../../static/signals.js";

export const SCREEN = { left: 0, top: 0, right: 800, bottom: 600 };

/** Returns a function that gives whole numbers from `low` to `high`, the same ones for the same seed. */
export function seeded(seed) {
  let state = seed;
  return (low, high) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return low + Math.floor((state / 2 ** 32) * (high - low + 1));
  };
}

export const cell = (x, y) => ({ x: BigInt(x), y: BigInt(y) });
export const rect = (x, y, width, height) => ({ ...cell(x, y), width: BigInt(width), height: BigInt(height) });

/** Let every promise that can settle do so. */
export const settled = () => new Promise(setImmediate);

export function viewportOf(status) {
  const viewport = new Viewport(
    { freeArea: () => SCREEN, boardArea: () => SCREEN, isBottomSheet: () => false },
    () => {},
  );
  viewport.resize(SCREEN.right, SCREEN.bottom, 1);
  viewport.status = { game: "game", placement: 1, size: null, bounds: null, edges: "infinite", ...status };
  viewport.showNewBoard(null, false);
  return viewport;
}

/** An editor of a 30 × 20 board. `sink.commands` has what it has sent, and `said` what it has told the user. */
export function editorOf({ alive = [], edges = "dead", states = [], ...options } = {}) {
  const viewport = viewportOf({ size: [30, 20], edges, bounds: ["0", "0", "30", "20"] });
  const pixels = new Uint8Array(30 * 20);
  for (const [x, y] of alive) pixels[y * 30 + x] = 1;
  const cellImage = new CellImage();
  const view = { ...cell(0, 0), columns: 30, rows: 20, log2Scale: 0, hasStates: states.length > 0 };
  cellImage.setFrame({ status: viewport.status, about: { states }, view, pixels });

  const take = async (command) => {
    sink.commands.push(command);
    return sink.accepts;
  };
  const sink = { commands: [], accepts: true, paint: take, send: take };
  const said = [];
  const say = (text) => said.push({ text });
  const messages = { warn: say, confirm: say, removeWarning() {}, showFor: (_key, message) => said.push(message) };
  return { editor: new Editor(viewport, cellImage, sink, { messages, ...options }), sink, said };
}

/** A student at step 0 of a lesson, with empty storage, mocked timers, and a server that the test controls. */
export function studentOf(context) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const methods = {
    getItem: (key) => storage[key] ?? null,
    setItem: (key, value) => Object.assign(storage, { [key]: value }),
    removeItem: (key) => delete storage[key],
  };
  const storage = Object.create(methods);
  Object.defineProperty(globalThis, "localStorage", { value: storage, configurable: true });

  const server = {
    posted: [],
    strokes: [],
    answerPost: () => Response.json({ is_saved: true }),
    answerStroke: () => ({}),
  };
  context.mock.method(globalThis, "fetch", async (_path, { body }) => {
    server.posted.push(JSON.parse(body));
    return server.answerPost(server.posted.at(-1));
  });
  const submit = async (stroke) => {
    server.strokes.push(stroke);
    return server.answerStroke(stroke);
  };

  const state = observe({ connected: true, run: runAt(0), seat: { whose: "Ada", rights: ["draw", "edit", "run"] } });
  const shown = new Map();
  const messages = {
    set: (key, { text }) => shown.set(key, text),
    remove: (key) => shown.delete(key),
    warn: (text) => shown.set("toast", text),
  };
  const openPage = () => new Outbox("/work", state, messages, { submit, mayEdit: () => true });
  const wait = async (ms) => {
    await settled();
    context.mock.timers.tick(ms);
    await settled();
  };
  return { outbox: openPage(), openPage, server, state, storage, shown, wait };
}

export const runAt = (index, work = {}, more = {}) => ({ id: "run", step: { index }, work, ...more });

export function offline() {
  throw new TypeError("Failed to fetch");
}
