// The Help dialog: the rules in a sentence, and every key that this page may use.
import { flashingToggle } from "../board/reduce-flashing.js";
import { ACTIONS } from "../input/actions.js";
import { keyName } from "./button.js";
import { renderDialog } from "./dialog.js";
import { html, nothing } from "./dom.js";

/** @import { App } from "../app.js" */

const HEADINGS = { run: "Run", learn: "Learn", draw: "Draw", edit: "Edit", look: "Look", open: "Open" };

/** @param {App} app */
export function renderHelp(app) {
  renderDialog(app, "help", "Help", app.state.dialog === "help" ? contents(app) : nothing);
}

/** @param {App} app */
function contents(app) {
  const actions = Object.values(ACTIONS).filter(
    (action) => action.keys.length && app.may(action.needs) && (action.group !== "learn" || app.hasRight("edit")),
  );
  /** @param {import("./button.js").Action} action */
  const line = ({ help, label, keys }) =>
    html`<div><dt>${help ?? label}</dt><dd>${keys.map((key) => html`<kbd>${keyName(key)}</kbd>`)}</dd></div>`;
  const groups = [...new Set(actions.map((action) => action.group))].map(
    (group) => html`
      <section>
        <h3>${HEADINGS[group]}</h3>
        <dl>${actions.filter((action) => action.group === group).map(line)}</dl>
      </section>`,
  );
  return html`
    <p>In Life, each generation, a live cell survives if 2 or 3 of its eight neighbours are alive, and a dead
      cell is born if exactly 3 are.</p>
    <p>${app.may("draw") ? "Drag to draw. Start on a live cell to erase." : nothing}
      Scroll or pinch to zoom; pan with two fingers, the right mouse button or the hand.
      ${app.may("edit") ? "Drop a file to open it, or paste a pattern to place it." : nothing}</p>
    <div class="flashing">${flashingToggle(app)}<p class="note">A running board is redrawn at most three times a second.</p></div>
    <div class="keys">${groups}</div>`;
}
