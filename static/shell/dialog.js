// Renders a modal dialog, which is open while `state.dialog` names it.

import { say } from "../words.js";
import { element, html, icon, render } from "./dom.js";

/** @typedef {{state: Dialogs, update: (changes: Dialogs) => void}} Needs */
/** @typedef {Pick<import("../state.js").State, "dialog">} Dialogs */

/**
 * @param {Needs} app
 * @param {NonNullable<Needs["state"]["dialog"]>} name
 * @param {string} title
 * @param {unknown} contents
 */
export function renderDialog(app, name, title, contents) {
  const dialog = /** @type {HTMLDialogElement} */ (element(name));
  const close = () => app.state.dialog === name && app.update({ dialog: null });
  render(
    html`
      <header>
        <h2 id="${name}-title">${title}</h2>
        <button class="square" aria-label=${say("Close")} @click=${close}>${icon("x")}</button>
      </header>
      <div class="scroll" tabindex="0">${contents}</div>
      <div class="messages" role="status"></div>`,
    dialog,
  );
  dialog.onclose = () => dialog.open || close();
  // A click on the backdrop closes it. A drag that only ends there, as when text is selected, does not.
  dialog.onpointerdown = ({ target }) => {
    dialog.onclick = (event) => void (target === dialog && event.target === dialog && close());
  };
  if (app.state.dialog !== name) dialog.close();
  else if (!dialog.open) dialog.showModal();
}
