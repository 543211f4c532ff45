// Keeps the keyboard's focus on something that can be seen.
import { element } from "../shell/dom.js";

/** @type {Element | null} */
let lastFocused = null;
let wasInDrawer = false;

export const focusBoard = () => element("board").focus({ preventScroll: true });

export function listenForFocus() {
  addEventListener("focusin", () => {
    lastFocused = document.activeElement;
    wasInDrawer = element("drawer").contains(lastFocused);
  });
}

/** If the focused control has been removed, hidden or disabled, focus its dialog or drawer, or else the wall or the board. */
export function rescueFocus() {
  const isGone =
    lastFocused && (!lastFocused.isConnected || lastFocused.closest("[hidden], :disabled, dialog:not([open])"));
  if (!isGone || (document.activeElement !== lastFocused && document.activeElement !== document.body)) return;
  lastFocused = null;
  const dialog = document.querySelector("dialog[open] .scroll");
  const home = dialog ?? ((wasInDrawer && element("drawer-title")) || element("wall-title") || element("board"));
  /** @type {HTMLElement} */ (home).focus({ preventScroll: true });
}
