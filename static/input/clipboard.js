// Copying to the system clipboard.
import { rectStrings } from "../board/rects.js";
import { atOrigin, rleOf } from "../edit/clip.js";
import { messageOf } from "../net/api.js";
import { isTouchScreen } from "../shell/layout.js";

/** @typedef {Pick<import("../app.js").App, "api" | "editor" | "messages" | "status">} Needs */

/**
 * Copy text, which may still be on its way from the server. Resolves to whether the browser allowed it.
 * @param {string | Promise<string>} text
 */
export async function copy(text) {
  if (typeof text === "string" && copyByCommand(text)) return true;
  try {
    // Safari copies only during the click itself, so it is handed the promise.
    const blob = Promise.resolve(text).then((ready) => new Blob([ready], { type: "text/plain" }));
    blob.catch(() => {});
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    return copyByCommand(await text);
  }
}

/**
 * @param {Needs} app
 * @param {boolean} andDelete Delete the cells once the copy has succeeded.
 */
export async function copySelection({ editor, messages, api, status }, andDelete) {
  const { selection } = editor;
  if (!selection || !status) return;
  const cells = editor.selectionEdits.visibleCells(selection);
  if (cells?.length === 0) return messages.warn("There are no live cells in the selection.");
  const path = `selection?${new URLSearchParams(rectStrings(selection))}`;
  try {
    if (!(await copy(cells ? rleOf(cells, status.rule) : api.fetch(path).then((response) => response.text())))) {
      throw new Error("This browser would not copy that. Zoom in on it and try again, or use Export.");
    }
    if (andDelete) editor.selectionEdits.fill(0, selection);
    editor.copied = cells && atOrigin(cells);
    if (isTouchScreen()) editor.select(null); // The bar offers Paste only with no selection.
    messages.confirm("The selection is on the clipboard, as RLE.");
  } catch (error) {
    messages.warn(messageOf(error));
  }
}

/**
 * Copy by the old command, since a page at a plain http address has no navigator.clipboard.
 * Safari copies only while something is selected.
 * @param {string} text
 */
function copyByCommand(text) {
  const focused = document.activeElement;
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "unseen" });
  (document.querySelector("dialog[open]") ?? document.body).append(field); // A modal makes the rest inert.
  field.select();
  field.setSelectionRange(0, text.length);
  const allowed = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return allowed;
}
