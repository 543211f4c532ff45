// The names of keys, as the language's keyboards print them.
import { sayIn } from "../words.js";

const MOD = /Mac|iP/.test(navigator.platform) ? "⌘" : `${sayIn("key", "Ctrl")}+`;
/** @type {Record<string, string>} */
const NAMES = {
  " ": sayIn("key", "Space"),
  Enter: sayIn("key", "Enter"),
  Escape: sayIn("key", "Esc"),
  Shift: sayIn("key", "Shift"),
  Backspace: sayIn("key", "Backspace"),
  Delete: sayIn("key", "Delete"),
  PageUp: sayIn("key", "PageUp"),
  PageDown: sayIn("key", "PageDown"),
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
};

/** @param {string} key As KeyboardEvent.key gives it, perhaps after "Mod+" and "Shift+". */
export const keyName = (key) =>
  key.replace(/Mod\+| |\w+/g, (part) => (part.endsWith("+") ? MOD : (NAMES[part] ?? part.toUpperCase())));

/** A tooltip. @type {(label: string, key?: string) => string} */
export const withKey = (label, key) => (key ? `${label} (${keyName(key)})` : label);
