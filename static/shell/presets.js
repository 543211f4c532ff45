// The rules that the page offers by name.

/** @type {(settings: import("../app.js").App["settings"], rule: string) => import("../net/protocol.js").RulePreset | undefined} */
export const presetOf = (settings, rule) => settings.presets.find((one) => one.rule === rule);
