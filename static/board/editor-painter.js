// Draws what the editor has over the board: the mirrors, the selection, the cursor, what floats, and a new size.
import { clipTo, paintStroke, trace } from "./painter.js";
import { boardRect, cellRect, piecesOf } from "./rects.js";

/** @import { Editor } from "../edit/editor.js" */
/** @import { Rect } from "../net/frame.js" */
/** @import { PaintTarget } from "./painter.js" */

/**
 * @param {PaintTarget} target
 * @param {Editor} editor
 */
export function paintEditor(target, editor) {
  const { preview, selection, hasCursor, mirrorCentre, keptRect } = editor;
  const { context, camera, colours, ratio, frame } = target;
  /** @param {Rect | null} rect */
  const pieces = (rect) => (rect ? piecesOf(rect, frame.status).map(({ piece }) => piece) : []);
  /** @type {(rect: Rect, dash: number[], tint: number) => void} */
  const outline = (rect, dash, tint) => {
    context.beginPath();
    trace(target, rect);
    [context.fillStyle, context.globalAlpha] = [colours.accent, tint];
    context.fill();
    context.globalAlpha = 1;
    context.setLineDash(dash);
    context.stroke();
  };
  context.strokeStyle = colours.accent;
  if (mirrorCentre) paintMirrors(target, mirrorCentre, editor.mirror);
  context.lineWidth = 2 * Math.floor(Math.max(1, ratio));
  if (keptRect) {
    context.beginPath();
    context.rect(0, 0, camera.x.pixels, camera.y.pixels);
    for (const piece of pieces(keptRect)) trace(target, piece);
    [context.fillStyle, context.globalAlpha] = [colours.backdrop, 0.7];
    context.fill("evenodd");
    for (const piece of pieces(keptRect)) outline(piece, [], 0);
  }
  for (const piece of pieces(selection)) outline(piece, [5 * ratio, 3 * ratio], 0.1);
  if (hasCursor) outline(cellRect(editor.cell), [], 0);
  context.globalAlpha = 0.6;
  if (preview) paintStroke(target, wrapped(preview, frame.status), editor.pen);
  context.globalAlpha = 1;
}

/**
 * @param {PaintTarget} target
 * @param {import("./camera.js").Cell} centre
 * @param {number} copies
 */
function paintMirrors(target, centre, copies) {
  const { context, camera, ratio, frame } = target;
  const board = boardRect(frame.status);
  context.save();
  if (board) clipTo(target, board);
  const { left, top, right, bottom } = camera.boxOf(cellRect(centre));
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const reach = Math.abs(x) + Math.abs(y) + camera.x.pixels + camera.y.pixels;
  context.beginPath();
  const lines = camera.isHexagonal && copies === 8 ? 6 : copies / 2;
  for (let line = 0; line < lines; line++) {
    const [across, down] = [Math.sin((line * Math.PI) / lines), Math.cos((line * Math.PI) / lines)];
    context.moveTo(x - across * reach, y - down * reach);
    context.lineTo(x + across * reach, y + down * reach);
  }
  [context.lineWidth, context.globalAlpha] = [2 * ratio, 0.45];
  context.stroke();
  context.restore();
}

/**
 * On a torus, cells that run past a side are shown where they would land.
 * @param {import("../edit/editor.js").PlacedCells} preview
 * @param {import("../net/protocol.js").Status} status
 * @returns {import("../edit/editor.js").PlacedCells}
 */
function wrapped(preview, status) {
  if (status.edges !== "wrap" || !status.size) return preview;
  const [width, height] = status.size;
  const { corner } = piecesOf(cellRect(preview.origin), status)[0];
  const [left, top] = [Number(corner.x), Number(corner.y)];
  return {
    origin: { x: 0n, y: 0n },
    cells: preview.cells.map(([x, y, ...state]) => [(left + x) % width, (top + y) % height, ...state]),
  };
}
