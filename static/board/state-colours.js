// How the states of a rule of many states are shown, and whether the page is light or dark.
import { Trigger } from "../signals.js";

/** @import { NamedState } from "../net/protocol.js" */

const appearance = new Trigger();
addEventListener("appearancechange", () => appearance.notify());

/** "light" or "dark", as appearance.js has set it. */
export function currentScheme() {
  appearance.depend();
  return document.documentElement.dataset.scheme;
}

/** @param {NamedState} state */
export const colourOf = (state) => (currentScheme() === "dark" ? state.on_dark : state.on_light);

/** The arrow in a state's name, if it has one. It is drawn on that state's cells. @param {NamedState} state */
export const arrowOf = ({ name }) => name.match(/[←↑→↓]/)?.[0];
