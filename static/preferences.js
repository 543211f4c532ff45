// Preferences, kept in localStorage. If storage is switched off, they last until the page closes.

// appearance.js reads this too.
const KEY = "lifeboard.preferences";

export function loadPreferences() {
  const preferences = {
    /** A theme's id. See themeOf. */
    theme: "",
    scheme: /** @type {"light" | "dark" | "system"} */ ("system"),
    calm: /** @type {boolean | null} */ (null),
    density: 35,
    solved: /** @type {string[]} */ ([]),
  };
  try {
    const stored = JSON.parse(localStorage.getItem(KEY) ?? "{}");
    if (typeof stored.theme === "string") preferences.theme = stored.theme;
    if (stored.scheme === "light" || stored.scheme === "dark") preferences.scheme = stored.scheme;
    if (typeof stored.calm === "boolean") preferences.calm = stored.calm;
    if (Array.isArray(stored.solved)) preferences.solved = stored.solved.map(String);
    if (stored.density >= 1 && stored.density <= 100) preferences.density = Number(stored.density);
  } catch {}
  return preferences;
}

/**
 * @param {import("./app.js").App} app
 * @param {Partial<ReturnType<typeof loadPreferences>>} changes
 */
export function prefer(app, changes) {
  app.update(changes);
  dispatchEvent(new CustomEvent("preferenceschange", { detail: changes }));
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...loadPreferences(), ...changes }));
  } catch {}
}

/**
 * The chosen theme, or the default if there is no such theme.
 * @param {import("./app.js").App} app
 */
export const themeOf = ({ settings: { themes }, state }) => themes.find(({ id }) => id === state.theme) ?? themes[0];

/**
 * The query that asks the server for a picture in the page's colours.
 * @param {import("./app.js").App} app
 */
export const coloursQuery = (app) => `theme=${themeOf(app).id}&scheme=${document.documentElement.dataset.scheme}`;
