// The list of rules to choose from, each with a picture and a sentence. A button that names the current rule opens it.
import { openEntry } from "../input/open-pattern.js";
import { coloursQuery } from "../preferences.js";
import { html, icon, nothing } from "../shell/dom.js";
import { presetOf } from "../shell/presets.js";
import { say } from "../words.js";

/** @import { App } from "../app.js" */

/** @typedef {{name: string, rule: string, text: string, id?: string}} Offer A table that a user added has no `id`, and so no picture. */

const HINT_MS = 10000;

/** @type {(app: App) => Offer[]} */
function offers({ settings, state }) {
  const tables = new Set([...(state.about?.tables ?? []), ...settings.tables]);
  for (const { id, rule } of settings.presets) for (const taken of [id, rule]) tables.delete(taken);
  return [...settings.presets, ...[...tables].map((name) => ({ name, rule: name, text: "" }))];
}

/** @type {(app: App, rule: string) => Offer | undefined} */
export const offerOf = (app, rule) => offers(app).find((offer) => offer.rule === rule);

/**
 * @param {App} app
 * @param {string} rule
 * @param {boolean} isOpen
 * @param {{flip: () => void, choose: (rule: string) => void}} actions
 */
export function rulePicker(app, rule, isOpen, { flip, choose }) {
  /** @param {Offer} offer */
  const entry = (offer) => html`
    <button class="entry" aria-label=${offer.name} aria-pressed=${offer.rule === rule} @click=${() => choose(offer.rule)}>
      ${!offer.id ? icon("file-text") : html`<span class="thumbnail"><img alt="" loading="lazy" src="/api/patterns/rules/${encodeURIComponent(offer.id)}.png?${coloursQuery(app)}"></span>`}
      <span><strong>${offer.name}</strong><span class="note">${offer.text}</span></span>
    </button>`;
  return html`
    <button id="rule-picker" class="outlined" aria-label=${say("Choose a rule")} aria-expanded=${isOpen} @click=${flip}>
      <span>${offerOf(app, rule)?.name ?? say("Custom")}</span>${icon("chevron-right")}
    </button>
    ${isOpen ? html`<div id="rules" role="group" aria-label=${say("Rules")}>${offers(app).map(entry)}<p class="note">${say("For another, type it below, or drop one of Golly's .rule files on the page.")}</p></div>` : nothing}`;
}

/**
 * Say how to begin under a rule that needs its own kind of drawing. A new board's opening pattern is cleared first.
 * @param {App} app
 * @param {string} rule
 */
export async function helpToBegin(app, rule) {
  const { status, settings, messages } = app;
  const preset = presetOf(settings, rule);
  if (!preset?.hint || !status) return;
  if (status.is_greeting) await app.send({ type: "clear" });
  const run = () => openEntry(app, { id: preset.example, name: say("the example") });
  const holds = () => app.status?.rule === rule;
  messages.showFor("toast", { text: preset.hint, action: { label: say("See an example"), run }, holds }, HINT_MS);
}
