// The cell cursor, which lets the keyboard do what a pointer does.

/** @typedef {Pick<import("../app.js").App, "editor" | "viewport">} Needs */

/** @param {Needs} app */
export function toggleCursor({ editor, viewport }) {
  editor.hasCursor = !editor.hasCursor;
  if (editor.hasCursor) viewport.zoomInToDraw();
  editor.pointAt(viewport.nearestInView(editor.cell));
  editor.cancel();
}

/**
 * @param {Needs} app
 * @param {number} across
 * @param {number} down
 */
export function moveCursor({ editor, viewport }, across, down) {
  editor.pointAt(viewport.reveal({ x: editor.cell.x + BigInt(across), y: editor.cell.y + BigInt(down) }));
}

/**
 * The pencil, the eraser and a floating pattern act at once. Other tools start on one press and end on the next.
 * @param {Needs} app
 */
export function pressCursor({ editor }) {
  if (editor.isBusy) return editor.finish();
  editor.begin();
  if (editor.floating || editor.toolOverride || ["pencil", "eraser", "hand"].includes(editor.tool)) editor.finish();
}
