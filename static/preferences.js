// Preferences, kept in localStorage. If storage is switched off, they last until the page closes.

const KEY = "lifeboard.preferences";

export function loadPreferences() {
  const preferences = {
    trails: false,
    calm: /** @type {boolean | null} */ (null),
    density: 35,
    solved: /** @type {string[]} */ ([]),
  };
  try {
    const stored = JSON.parse(localStorage.getItem(KEY) ?? "{}");
    preferences.trails = stored.trails === true;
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
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...loadPreferences(), ...changes }));
  } catch {}
}
