// Advancing only the floating pattern, or only the selection, by one generation.
import { rleOf } from "../edit/clip.js";
import { say } from "../words.js";

/** @typedef {Pick<import("../app.js").App, "api" | "editor" | "messages" | "status">} Needs */

/** Presses wait their turn, because each starts from the result of the one before. */
let presses = Promise.resolve();

/** @param {Needs} app */
export function advancePart(app) {
  const advance = () => (app.editor.floating ? advanceFloating(app) : app.editor.selectionEdits.advance());
  presses = app.messages.warnOfFailure(presses.then(advance));
}

/** @param {Needs} app */
async function advanceFloating(app) {
  const { floating } = app.editor;
  if (!floating?.cells.length || !app.status) return;
  const inStates = floating.cells.map(([x, y, state = app.editor.pen]) => [x, y, state]);
  const { cells } = await app.api.upload("clips/next", new Blob([rleOf(inStates, app.status.rule)]));
  if (!cells?.length)
    throw new Error(
      cells ? say("It would die out, so it was left as it is.") : say("It would be too large to place by hand."),
    );
  // "Open as board" would open the pattern as it was pasted, and so is no longer offered.
  if (app.editor.floating === floating) app.editor.floating = { ...floating, cells, open: undefined };
}
