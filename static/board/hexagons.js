// Draws a board's cells as hexagons. camera.js explains where they lie.
//
// Rows interlock, so a row's top and bottom are zigzags. Each hexagon fills just its own cell's width, so a row can be
// drawn as a stretched row of the cells' image, cut to those zigzags.

import { overlap } from "./rects.js";

/** @import { Rect } from "../net/frame.js" */
/** @import { Camera } from "./camera.js" */
/** @import { PaintTarget } from "./painter.js" */

/** Below this width, in CSS pixels, a hexagon looks no different from a sheared square. */
const SMALLEST_HEXAGON = 6;

/**
 * Add the outline of some hexagons to a path.
 * @param {CanvasPath} path
 * @param {Camera} camera
 * @param {number[]} corner The left and top of the first cell's box.
 * @param {number} columns
 * @param {number} rows
 */
export function traceHexagons(path, { pitch, rowPitch }, [left, top], columns, rows) {
  /** Goes to a vertex, given in half cells across, at the top of a row. @type {(halves: number, row: number, isPeak: boolean) => void} */
  const to = (halves, row, isPeak) =>
    path.lineTo(left + (halves * pitch) / 2, top + (row + (isPeak ? -1 : 1) / 6) * rowPitch);
  path.moveTo(left, top + rowPitch / 6);
  for (let at = 1; at <= 2 * columns; at++) to(at, 0, at % 2 === 1);
  for (let row = 1; row <= rows; row++) {
    to(2 * columns - row + 1, row, true);
    to(2 * columns - row, row, false);
  }
  for (let at = 2 * columns - 2; at >= 0; at--) to(at - rows + 1, rows, at % 2 === 0);
  for (let row = rows - 1; row > 0; row--) {
    to(-row, row, false);
    to(1 - row, row, true);
  }
  path.closePath();
}

/**
 * Add the outline of a rectangle of cells to the context's path, as far as it is near the screen.
 * @param {Pick<PaintTarget, "context" | "camera" | "ratio">} target
 * @param {Rect} rect
 */
export function traceHexagonRect({ context, camera, ratio }, rect) {
  const seen = overlap(rect, camera.rectNearScreen);
  if (!seen) return;
  const [place, columns, rows] = [camera.placer(seen), Number(seen.width), Number(seen.height)];
  if (camera.pitch >= SMALLEST_HEXAGON * ratio) {
    traceHexagons(context, camera, place(0, 0), columns, rows);
    return;
  }
  context.moveTo(...place(0, 0));
  for (const corner of [place(columns, 0), place(columns, rows), place(0, rows)]) context.lineTo(...corner);
  context.closePath();
}

/**
 * @param {PaintTarget} target
 * @param {HTMLCanvasElement} image
 */
export function paintHexagons({ context, camera, ratio, frame: { view } }, image) {
  const [{ pitch, rowPitch }, scale, place] = [camera, 2 ** view.log2Scale, camera.placer(view)];
  context.save();
  context.imageSmoothingEnabled = pitch * scale < 2;
  if (view.log2Scale || pitch < SMALLEST_HEXAGON * ratio) {
    const [left, top] = place(0, 0);
    context.transform(pitch * scale, 0, (-pitch * scale) / 2, rowPitch * scale, left + pitch / 4, top);
    context.drawImage(image, 0, 0);
  } else {
    const rect = { ...view, width: BigInt(view.columns), height: BigInt(view.rows) };
    forEachRow(context, camera, rect, (strip, column, row, columns) => {
      context.clip(strip);
      context.drawImage(image, column, row, columns, 1, 0, -rowPitch, columns * pitch, 3 * rowPitch);
    });
  }
  context.restore();
}

/**
 * @param {PaintTarget} target
 * @param {number} line The lines' width.
 */
export function paintHexagonGrid({ context, camera, colours }, line) {
  const { pitch, rowPitch } = camera;
  const lines = new Path2D();
  for (let left = 0; left < camera.x.pixels + 3 * pitch; left += pitch) {
    lines.moveTo(left, (5 * rowPitch) / 6);
    lines.lineTo(left, rowPitch / 6);
    lines.lineTo(left + pitch / 2, -rowPitch / 6);
    lines.lineTo(left + pitch, rowPitch / 6);
  }
  [context.strokeStyle, context.lineWidth] = [colours["heavy-grid"], line];
  forEachRow(context, camera, camera.rectNearScreen, () => context.stroke(lines));
}

/**
 * Paint each row of `rect` that is on the screen, with the context moved to the row's first visible cell.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Rect} rect
 * @param {(strip: Path2D, column: number, row: number, columns: number) => void} paintRow
 */
function forEachRow(context, camera, rect, paintRow) {
  const [{ pitch, rowPitch }, place, strip] = [camera, camera.placer(rect), new Path2D()];
  const most = Math.ceil(camera.x.pixels / pitch) + 1;
  traceHexagons(strip, camera, [0, 0], most, 1);
  for (let row = 0; row < rect.height; row++) {
    const [left, top] = place(0, row);
    const column = Math.max(0, Math.floor(-left / pitch));
    const columns = Math.min(most, Number(rect.width) - column);
    if (columns <= 0 || top < -2 * rowPitch || top > camera.y.pixels + rowPitch) continue;
    context.save();
    context.translate(left + column * pitch, top);
    paintRow(strip, column, row, columns);
    context.restore();
  }
}
