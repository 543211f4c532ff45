// Keyboard shortcuts. They are off while typing. A control keeps its own keys if it was reached by Tab, not by a click.

import { element, isTyping } from "../shell/dom.js";
import { say } from "../words.js";
import { ACTIONS } from "./actions.js";
import { perform } from "./floating.js";
import { focusBoard } from "./focus.js";

/** @param {import("../app.js").App} app */
export function listenForKeys(app) {
  const actions = Object.values(ACTIONS);
  let byPointer = false;
  addEventListener("pointerdown", () => {
    byPointer = true;
  });
  addEventListener("change", ({ target }) => byPointer && target instanceof HTMLSelectElement && target.blur());

  // Tabbing to the board brings out the cell cursor, and tabbing on puts it away.
  const { canvas } = app.surface;
  canvas.addEventListener("keyup", ({ key }) => key === "Tab" && !app.editor.hasCursor && ACTIONS.cursor.run(app));
  canvas.addEventListener("keydown", ({ key }) => key === "Tab" && app.editor.hasCursor && ACTIONS.cursor.run(app));

  addEventListener("keydown", (event) => {
    const { target } = event;
    const key = nameOf(event);
    byPointer &&= key !== "Tab" && !isTyping(target);
    // A click on the board takes the focus from the Text tool's empty field, but the next letter is still meant for it.
    if (app.editor.floating?.text === "" && key.length === 1 && !isTyping(target)) return element("text").focus();
    const matching = actions.filter(
      (action) =>
        action.keys.includes(key) &&
        app.may(action.needs) &&
        (!app.state.wall || ["open", "learn"].includes(action.group) || action.needs === "host"),
    );
    if (!matching.length || document.querySelector("dialog[open]") || (isTyping(target) && key !== "Escape")) return;

    if (target instanceof HTMLElement && isOwnKey(target, key)) {
      if (!byPointer || (key.startsWith(say("Arrow")) && !app.editor.hasCursor)) return;
      focusBoard(); // Otherwise Firefox clicks the control on keyup.
    }
    const action = matching.find((action) => action.enabled?.(app) ?? true);
    if (action || !key.startsWith("Mod+")) event.preventDefault();
    if (!action || (event.repeat && !action.repeats)) return;
    // After a key that draws, or any key after a click, Space and Enter are for the board and not for the last button.
    if (action.group === "draw" || action.group === "edit" || (byPointer && action.group !== "open")) focusBoard();
    perform(app, action, event);
  });
}

/** @param {KeyboardEvent} event */
function nameOf({ key = "", ctrlKey, metaKey, altKey, shiftKey }) {
  const bare = key.length === 1 ? key.toLowerCase() : key;
  // Some keyboards type [ and ] with Option, or with AltGr, which Windows reports as Ctrl and Alt.
  if (altKey) return "[]".includes(bare) && !metaKey ? bare : "";
  return ctrlKey || metaKey ? (shiftKey ? `Mod+Shift+${bare}` : `Mod+${bare}`) : bare;
}

/**
 * @param {HTMLElement} control
 * @param {string} key
 */
function isOwnKey(control, key) {
  if (key.startsWith(say("Arrow"))) return control.matches("[type=range], [type=radio], .prose, .scroll");
  return (key === " " || key === "Enter") && control.matches("button, a, summary, input:not([type=range])");
}
