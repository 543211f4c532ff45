// Copying the selection to the system clipboard.
import { rectStrings } from "../board/rects.js";
import { atOrigin, rleOf } from "../edit/clip.js";
import { messageOf } from "../net/api.js";
import { isTouchScreen } from "../shell/layout.js";
import { say } from "../words.js";
import { copy } from "./copy.js";

/** @typedef {Pick<import("../app.js").App, "api" | "editor" | "messages" | "status">} Needs */

/**
 * @param {Needs} app
 * @param {boolean} andDelete Delete the cells once the copy has succeeded.
 */
export async function copySelection({ editor, messages, api, status }, andDelete) {
  const { selection } = editor;
  if (!selection || !status) return;
  const cells = editor.selectionEdits.visibleCells(selection);
  if (cells?.length === 0) return messages.warn(say("There are no live cells in the selection."));
  const path = `selection?${new URLSearchParams(rectStrings(selection))}`;
  try {
    if (!(await copy(cells ? rleOf(cells, status.rule) : api.fetch(path).then((response) => response.text())))) {
      throw new Error(say("This browser would not copy that. Zoom in on it and try again, or use Export."));
    }
    if (andDelete) editor.selectionEdits.fill(0, selection);
    editor.copied = cells && atOrigin(cells);
    if (isTouchScreen()) editor.select(null); // The bar offers Paste only with no selection.
    messages.confirm(say("The selection is on the clipboard, as RLE."));
  } catch (error) {
    messages.warn(messageOf(error));
  }
}
