// Preferences, kept in localStorage. If storage is switched off, they last until the page closes.

import { currentScheme } from "./board/state-colours.js";
import { toggle } from "./shell/dom.js";
import { store, stored } from "./storage.js";
import { say } from "./words.js";

/** @typedef {Pick<import("./app.js").App, "settings" | "state" | "update">} Needs */

// appearance.js reads this too.
const KEY = "lifeboard.preferences";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function loadPreferences() {
  const { theme, scheme, calm, density, solved } = stored(KEY) ?? {};
  return {
    /** A theme's id. See themeOf. */
    theme: typeof theme === "string" ? theme : "",
    scheme: /** @type {"light" | "dark" | "system"} */ (scheme === "light" || scheme === "dark" ? scheme : "system"),
    /** The setting of Reduce flashing, or null to follow the system's. */
    calm: typeof calm === "boolean" ? calm : null,
    density: density >= 1 && density <= 100 ? Number(density) : 35,
    solved: Array.isArray(solved) ? solved.map(String) : [],
  };
}

/**
 * @param {Needs} app
 * @param {Partial<ReturnType<typeof loadPreferences>>} changes
 */
export function prefer(app, changes) {
  app.update(changes);
  dispatchEvent(new CustomEvent("preferenceschange", { detail: changes }));
  store(KEY, { ...loadPreferences(), ...changes });
}

/**
 * The chosen theme, or the default if there is no such theme.
 * @param {Needs} app
 */
export const themeOf = ({ settings: { themes }, state }) => themes.find(({ id }) => id === state.theme) ?? themes[0];

/**
 * The query that asks the server for a picture in the page's colours.
 * @param {Needs} app
 */
export const coloursQuery = (app) => `theme=${themeOf(app).id}&scheme=${currentScheme()}`;

/**
 * The query that asks the server for a web page that looks as this one has been set to.
 * @param {Needs} app
 */
export const appearanceQuery = (app) =>
  `theme=${themeOf(app).id}&scheme=${app.state.scheme}&calm=${app.state.calm ?? false}`;

/** @param {import("./state.js").State} state */
export const reducesFlashing = (state) => state.calm ?? reducedMotion.matches;

/** @param {Needs} app */
export const flashingToggle = (app) =>
  toggle(say("Reduce flashing"), reducesFlashing(app.state), () => prefer(app, { calm: !reducesFlashing(app.state) }));
