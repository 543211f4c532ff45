// The Action type, and the button that shows one.

import { perform } from "../input/floating.js";
import { derived } from "../signals.js";
import { html, icon, nothing } from "./dom.js";
import { withKey } from "./key-names.js";

/** @import { App } from "../app.js" */

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {"run" | "learn" | "draw" | "edit" | "look" | "open"} group Its section in the help.
 * @property {string[]} keys As KeyboardEvent.key gives them, with letters in lower case. "Mod+" is Ctrl or Cmd.
 * @property {(app: App, event?: KeyboardEvent) => void} run
 * @property {import("../net/connection.js").Right} [needs] Without this right, it has no button, key or line of help.
 * @property {string} [icon]
 * @property {string} [help] Replaces the label in the tooltip and the help.
 * @property {boolean} [repeats] Whether holding the key does it again.
 * @property {boolean} [leavesFloating] Whether it acts without first placing a floating pattern.
 * @property {(app: App) => boolean} [enabled] A key goes to the first action that has it and is enabled.
 * @property {(app: App) => boolean} [pressed]
 * @property {(app: App) => {label: string, icon: string} | null} [appearance] Overrides the button's label and icon.
 */

/**
 * @param {App} app
 * @param {Action} action
 * @param {string} [classes] A "square" button shows only its icon.
 */
export function button(app, action, classes = "") {
  if (!app.may(action.needs)) return nothing;
  const shown = action.appearance?.(app) ?? action;
  const isEnabled = derived(() => action.enabled?.(app) ?? true);
  const title = withKey(action.help ?? shown.label, action.keys[0]);
  return html`
    <button class=${classes} data-action=${action.label} title=${title} aria-label=${shown.label} aria-pressed=${action.pressed?.(app) ?? nothing}
      ?disabled=${!isEnabled} @click=${() => perform(app, action)}>
      ${icon(shown.icon ?? "")}<span class="label">${shown.label}</span>
    </button>`;
}

/**
 * @param {App} app
 * @param {string} classes
 * @param {Action[]} actions
 */
export const buttons = (app, classes, ...actions) => actions.map((action) => button(app, action, classes));
