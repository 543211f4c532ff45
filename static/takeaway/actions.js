// What an exported page can do. One table feeds its buttons, its keys and its help. The keys are those of Lifeboard.

import { moveCursor, pressCursor, toggleCursor } from "../input/cell-cursor.js";
import { SPEEDS, speedIndex } from "../input/speeds.js";
import { html, icon, isTyping, nothing } from "../shell/dom.js";
import { say, sayIn } from "../words.js";

/** @import { Page } from "./page.js" */

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {string} icon
 * @property {string[]} keys
 * @property {(page: Page, event?: KeyboardEvent) => unknown} run
 * @property {(page: Page) => boolean} [enabled]
 * @property {(page: Page) => boolean} [pressed]
 */

const PAN_PIXELS = 60;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(label: string, icon: string, keys: string[], run: Action["run"], more?: Partial<Action>) => Action} */
const action = (label, icon, keys, run, more) => ({ label, icon, keys, run, ...more });
/** @type {typeof action} */
const playing = (label, icon, keys, run, more) =>
  action(label, icon, keys, run, { enabled: (page) => page.state.mayRun, ...more });
/** @type {(label: string, icon: string, key: string, name: "pencil" | "eraser" | "hand") => Action} */
const tool = (label, icon, key, name) =>
  action(label, icon, [key], ({ editor }) => Object.assign(editor, { tool: name }), {
    pressed: ({ editor }) => editor.tool === name,
  });
/** @type {(by: number) => Action["run"]} */
const changeSpeed =
  (by) =>
  ({ player }) => {
    player.speed = SPEEDS[Math.min(Math.max(speedIndex(player.speed) + by, 0), SPEEDS.length - 1)];
  };

export const ACTIONS = {
  play: playing(say("Play"), "play", [" "], ({ player }) => (player.isPlaying ? player.pause() : player.play())),
  step: playing(sayIn("go on by one generation", "Step"), "step-forward", ["n"], ({ player }) => player.step()),
  reset: playing(say("Reset"), "rotate-ccw", ["r"], ({ player, viewport }) => {
    player.reset();
    viewport.returnToStart();
  }),
  clear: playing(say("Clear"), "trash", [], ({ player }) => player.replace([]), {
    enabled: (page) => page.may("edit"),
  }),
  faster: playing(say("Faster"), "", ["+", "="], changeSpeed(1)),
  slower: playing(say("Slower"), "", ["-"], changeSpeed(-1)),
  pencil: tool(say("Pencil"), "pencil", "d", "pencil"),
  eraser: tool(say("Eraser"), "eraser", "e", "eraser"),
  hand: tool(say("Hand"), "hand", "h", "hand"),
  undo: action(say("Undo"), "undo-2", ["Mod+z"], ({ player }) => player.undo(), {
    enabled: ({ player }) => player.undos.length > 0,
  }),
  cursor: action(say("Show the cell cursor"), "", ["c"], toggleCursor),
  move: action(say("Move the cursor, or pan"), "", Object.keys(ARROWS), (page, event) => {
    const [[across, down], { viewport }] = [ARROWS[event?.key ?? ""], page];
    if (page.editor.hasCursor) moveCursor(page, across, down);
    else viewport.pan(-across * PAN_PIXELS * viewport.ratio, -down * PAN_PIXELS * viewport.ratio);
  }),
  toggle: action(say("Toggle the cursor's cell"), "", ["t"], pressCursor, {
    enabled: ({ editor }) => editor.hasCursor,
  }),
  fit: action(say("Fit"), "scan", ["f"], ({ viewport }) => viewport.fit()),
  zoomIn: action(say("Zoom in"), "plus", ["]"], ({ viewport }) => viewport.zoomBy(1.5)),
  zoomOut: action(say("Zoom out"), "minus", ["["], ({ viewport }) => viewport.zoomBy(1 / 1.5)),
  help: action(say("Help"), "circle-question-mark", ["?"], (page) => page.update({ dialog: "help" })),
};

/** @type {(page: Page, action: Action, classes?: string) => unknown} */
export function button(page, action, classes = "") {
  const shown = action === ACTIONS.play && page.player.isPlaying ? { label: say("Pause"), icon: "pause" } : action;
  return html`
    <button class=${classes} title=${shown.label} aria-label=${shown.label} aria-pressed=${action.pressed?.(page) ?? nothing}
      ?disabled=${action.enabled?.(page) === false} @click=${() => action.run(page)}>
      ${icon(shown.icon)}<span class="label">${shown.label}</span>
    </button>`;
}

/** @param {Page} page */
export function listenForKeys(page) {
  const { canvas } = page.surface;
  // After a click, Space is for the board and not for the button.
  addEventListener("click", ({ detail, target }) => {
    if (detail && target instanceof Element && target.closest("#controls, #side")?.contains(target.closest("button")))
      canvas.focus({ preventScroll: true });
  });
  canvas.addEventListener("keyup", ({ key }) => key === "Tab" && !page.editor.hasCursor && toggleCursor(page));
  addEventListener("keydown", (event) => {
    const { target, ctrlKey, metaKey } = event;
    const key = `${(ctrlKey || metaKey) && !event.altKey ? "Mod+" : ""}${event.key?.length === 1 ? event.key.toLowerCase() : event.key}`;
    const isControls =
      (key === " " || key in ARROWS) && target instanceof Element && target.matches("button, input, .prose");
    const found = Object.values(ACTIONS).find(({ keys }) => keys.includes(key));
    if (!found || isControls || isTyping(target) || page.state.dialog || page.state.showsGallery) return;
    event.preventDefault();
    if (found.enabled?.(page) ?? true) found.run(page, event);
  });
}
