// The Help dialog: the rules in a sentence, and every key that this page may use, or on a touch screen every gesture.

import { ACTIONS } from "../input/actions.js";
import { flashingToggle } from "../preferences.js";
import { inTurn, say, sayIn } from "../words.js";
import { renderDialog } from "./dialog.js";
import { html, icon, nothing } from "./dom.js";
import { keyName } from "./key-names.js";
import { isTouchScreen } from "./layout.js";

/** @typedef {Pick<import("../app.js").App, "hasRight" | "may" | "settings" | "state" | "update">} Needs */

const NOTICES = new URL("../notices.txt", import.meta.url).href;
const HEADINGS = {
  run: sayIn("keys that play the board", "Run"),
  learn: say("Learn"),
  draw: say("Draw"),
  edit: say("Edit"),
  look: sayIn("keys that move the view", "Look"),
  open: say("Open"),
};

/** @type {{icon: string, gesture: string, effect: string, needs?: "draw" | "edit"}[]} */
const GESTURES = [
  {
    icon: "tap",
    gesture: say("Tap"),
    effect: say("Brings a cell to life, or rubs it out. If the cells are small, it zooms in first."),
    needs: "draw",
  },
  {
    icon: "pencil",
    gesture: say("Drag one finger"),
    effect: say("Draws. With the thin brush, start on a live cell to rub out."),
    needs: "draw",
  },
  { icon: "two-fingers", gesture: say("Drag two fingers"), effect: say("Moves the board.") },
  { icon: "pinch", gesture: say("Pinch"), effect: say("Zooms in and out.") },
  {
    icon: "square-dashed",
    gesture: say("Drag with Select"),
    effect: say("Picks out cells to move, turn or copy."),
    needs: "edit",
  },
  {
    icon: "pencil-ruler",
    gesture: say("Tap this tool"),
    effect: say("Has Text for your name, mirrors and thicker brushes."),
    needs: "draw",
  },
  { icon: "rotate-ccw", gesture: say("Tap Reset"), effect: say("Brings your drawing back after Play."), needs: "edit" },
  {
    icon: "step-back",
    gesture: say("Slide along the line above Play"),
    effect: say("Goes back and forward in time."),
    needs: "edit",
  },
];

/** @param {Needs} app */
export function renderHelp(app) {
  renderDialog(app, "help", say("Help"), app.state.dialog === "help" ? contents(app) : nothing);
}

/** @param {Needs} app */
function contents(app) {
  return html`
    <p>${say("In Life, each generation, a live cell survives if 2 or 3 of its eight neighbours are alive, and a dead cell is born if exactly 3 are.")}</p>
    ${isTouchScreen() ? gestures(app) : keys(app)}
    <div class="flashing">${flashingToggle(app)}<p class="note">${say("A running board is redrawn at most three times a second.")}</p></div>
    <p class="note">${say("Lifeboard is free software, under the MIT licence.")} <a href=${NOTICES} target="_blank">${say("Notices for its libraries")}</a></p>`;
}

/** @param {Needs} app */
function gestures(app) {
  const items = GESTURES.filter(({ needs }) => app.may(needs)).map(
    (item) =>
      html`<li>${icon(item.icon)}<span><strong>${item.gesture}</strong><span class="note">${item.effect}</span></span></li>`,
  );
  return html`<ul class="gestures">${items}</ul>`;
}

/** @param {Needs} app */
function keys(app) {
  const actions = Object.values(ACTIONS).filter(
    (action) => action.keys.length && app.may(action.needs) && (action.group !== "learn" || app.hasRight("edit")),
  );
  /** @param {import("./button.js").Action} action */
  const line = ({ help, label, keys }) =>
    html`<div><dt>${help ?? label}</dt><dd>${keys.map((key) => html`<kbd>${keyName(key)}</kbd>`)}</dd></div>`;
  const groups = Object.entries(HEADINGS)
    .filter(([group]) => actions.some((action) => action.group === group))
    .map(
      ([group, heading]) => html`
      <section>
        <h3>${heading}</h3>
        <dl>${actions.filter((action) => action.group === group).map(line)}</dl>
      </section>`,
    );
  return html`
    <p>${inTurn(app.may("draw") && say("Drag to draw. Start on a live cell to erase."), say("Scroll to zoom; pan with the right mouse button, the arrow keys or the hand."), app.may("edit") && say("Drop a file to open it, or paste a pattern to place it."))}</p>
    <div class="keys">${groups}</div>`;
}
