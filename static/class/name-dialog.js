// Asks a guest for their name, if the host wants names. It stays until they have given one.

import { languagePage } from "../input/actions.js";
import { caveat, element, html, icon, nothing, onSubmit, render } from "../shell/dom.js";
import { signal } from "../signals.js";
import { say } from "../words.js";

/** @typedef {Pick<import("../app.js").App, "emit" | "settings" | "state">} Needs */

const problem = signal("");

/** @param {Needs} app */
export function renderNameDialog(app) {
  const dialog = /** @type {HTMLDialogElement} */ (element("name-dialog"));
  const isNeeded = Boolean(app.state.seat?.needs_name);
  const introduce = onSubmit(async (field) => {
    problem.value = (await app.emit({ type: "introduce", name: field("name") })).error ?? "";
  });
  const form = html`
    <form class="join" @submit=${introduce}>
      <h2 id="name-dialog-title">${say("What is your name?")}</h2>
      <p class="note">${say("It goes with your answers. Only your teacher's screen shows it.")}</p>
      <input name="name" aria-label=${say("Your name")} maxlength="40" required autofocus autocomplete="off" autocapitalize="words" enterkeyhint="go">
      ${caveat(problem.value)}
      <button class="primary">${say("Join")}</button>
      <a class="language" href=${languagePage(app)}>${icon("globe")}${say("Language")}</a>
    </form>
    <div class="messages" role="status"></div>`;
  render(isNeeded ? form : nothing, dialog);
  dialog.onclose = () => isNeeded && !dialog.open && dialog.showModal();
  if (!isNeeded) dialog.close();
  else if (!dialog.open) dialog.showModal();
}
