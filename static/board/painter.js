// Draws the canvas: the board, its cells, unconfirmed strokes and the grid.

import { areJoined, paintJoins } from "./edges.js";
import { paintHexagonGrid, paintHexagons, traceHexagonRect, traceHexagons } from "./hexagons.js";
import { boardRect } from "./rects.js";

/** @import { Editor, PlacedCells } from "../edit/editor.js" */
/** @import { Frame, Rect } from "../net/frame.js" */
/** @import { Box, Camera } from "./camera.js" */

/**
 * @typedef {Record<(typeof COLOURS)[number], string>} Colours
 * @typedef {{context: CanvasRenderingContext2D, camera: Camera, colours: Colours, stateColours: string[], ratio: number, frame: Frame}} PaintTarget
 */

export const COLOURS = /** @type {const} */ ([
  "backdrop",
  "paper",
  "cell",
  "accent",
  "grid",
  "heavy-grid",
  "border",
  "signal",
]);
// The grid fades in as a cell's side grows from the first of these to the second, in CSS pixels.
const GRID_APPEARS = 5;
const GRID_IS_FULL = 10;
const CELLS_BETWEEN_HEAVY_LINES = 10;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {object} scene
 * @param {Camera} scene.camera
 * @param {import("./cell-image.js").CellImage} scene.cellImage
 * @param {Editor} scene.editor
 * @param {((target: PaintTarget) => void)[]} scene.overlays
 * @param {Colours} scene.colours
 * @param {string[]} scene.stateColours Under a rule of many states, their colours. The first is state 1's.
 * @param {number} scene.ratio Device pixels to a CSS pixel.
 */
export function paint(context, { camera, cellImage, editor, overlays, colours, stateColours, ratio }) {
  const screen = { left: 0, top: 0, right: camera.x.pixels, bottom: camera.y.pixels };
  if (!cellImage.frame || cellImage.frame.status.size) fill(context, colours.backdrop, screen);
  if (!cellImage.frame) return;
  const target = { context, camera, colours, stateColours, ratio, frame: cellImage.frame };
  const { status } = cellImage.frame;
  const rect = boardRect(status);
  const board = rect ? clipped(camera.boxOf(rect), screen) : screen;
  const line = Math.max(1, Math.floor(ratio));

  context.save();
  if (rect) clipTo(target, rect);
  fill(context, colours.paper, board);
  const image = cellImage.image();
  if (image) (camera.isHexagonal ? paintHexagons : paintCells)(target, image);
  for (const stroke of editor.strokes) paintStroke(target, stroke, stroke.state);
  paintGrid(target, board, line);
  context.restore();
  for (const overlay of overlays) {
    context.save();
    overlay(target);
    context.restore();
  }

  if (rect) {
    // A dashed border is one that cells can cross.
    context.setLineDash(areJoined(status.edges) ? [6 * ratio, 4 * ratio] : []);
    context.strokeStyle = areJoined(status.edges) ? colours.accent : colours.border;
    context.lineWidth = line;
    context.beginPath();
    trace(target, rect, line / 2);
    context.stroke();
    paintJoins(target);
  }
}

/**
 * @param {PaintTarget} target
 * @param {HTMLCanvasElement} image
 */
function paintCells({ context, camera, frame: { view } }, image) {
  const size = camera.pitch * 2 ** view.log2Scale;
  /** @type {(axis: Camera["x"], start: bigint, count: number) => number[]} */
  const visible = (axis, start, count) => {
    const origin = axis.pixelOf(start, camera.pitch);
    const first = Math.max(0, Math.floor(-origin / size));
    return [first, Math.min(count, Math.ceil((axis.pixels - origin) / size)) - first, origin + first * size];
  };
  const [column, columns, left] = visible(camera.x, view.x, view.columns);
  const [row, rows, top] = visible(camera.y, view.y, view.rows);
  if (columns <= 0 || rows <= 0) return;
  context.imageSmoothingEnabled = size < 2;
  context.drawImage(image, column, row, columns, rows, left, top, columns * size, rows * size);
}

/**
 * @param {PaintTarget} target
 * @param {PlacedCells} stroke
 * @param {number} state The state of those cells that do not give one.
 */
export function paintStroke({ context, camera, colours, stateColours }, { origin, cells }, state) {
  const place = camera.placer(origin);
  let last = -1;
  for (const [x, y, its = state] of cells) {
    if (its !== last) context.fillStyle = its ? (stateColours[its - 1] ?? colours.accent) : colours.paper;
    last = its;
    fillCell(context, camera, place(x, y));
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {number[]} corner The left and top of the cell's box.
 */
export function fillCell(context, camera, [left, top]) {
  if (camera.isHexagonal && camera.pitch > 3) {
    context.beginPath();
    traceHexagons(context, camera, [left, top], 1, 1);
    context.fill();
  } else context.fillRect(Math.round(left), Math.round(top), Math.ceil(camera.pitch), Math.ceil(camera.pitch));
}

/**
 * Add the outline of some cells to the context's path, as far as it is near the screen.
 * @param {PaintTarget} target
 * @param {Rect} rect
 * @param {number} [gap] How far outside squares it runs, in device pixels.
 */
export function trace(target, rect, gap = 0) {
  const { context, camera } = target;
  const screen = { left: 0, top: 0, right: camera.x.pixels, bottom: camera.y.pixels };
  const { left, top, right, bottom } = clipped(camera.boxOf(rect), screen);
  if (camera.isHexagonal) traceHexagonRect(target, rect);
  else context.rect(left - gap, top - gap, right - left + 2 * gap, bottom - top + 2 * gap);
}

/**
 * @param {PaintTarget} target
 * @param {Box} board
 * @param {number} line
 */
function paintGrid(target, board, line) {
  const { context, camera, colours, ratio } = target;
  const { pitch } = camera;
  if (pitch / ratio <= GRID_APPEARS) return;
  const seen = camera.rectIn(board);
  const { left, top } = camera.boxOf(seen);
  context.globalAlpha = Math.min(1, (pitch / ratio - GRID_APPEARS) / (GRID_IS_FULL - GRID_APPEARS));
  /** @type {(colour: string, every: number) => void} */
  const paintLines = (colour, every) => {
    /** @param {bigint} cell */
    const toFirst = (cell) => ((every - Number(cell % BigInt(every))) % every) * pitch;
    context.fillStyle = colour;
    for (let x = left + toFirst(seen.x); x <= board.right; x += every * pitch)
      context.fillRect(x - line, board.top, line, board.bottom - board.top);
    for (let y = top + toFirst(seen.y); y <= board.bottom; y += every * pitch)
      context.fillRect(board.left, y - line, board.right - board.left, line);
  };
  if (camera.isHexagonal) paintHexagonGrid(target, line);
  else {
    paintLines(colours.grid, 1);
    paintLines(colours["heavy-grid"], CELLS_BETWEEN_HEAVY_LINES);
  }
}

/**
 * Round a box to whole pixels, and cut it off just outside the screen.
 * @param {Box} box
 * @param {Box} screen
 * @returns {Box}
 */
function clipped({ left, top, right, bottom }, screen) {
  /** @type {(pixel: number, most: number) => number} */
  const near = (pixel, most) => Math.round(Math.min(Math.max(pixel, -8), most + 8));
  const [width, height] = [screen.right, screen.bottom];
  return { left: near(left, width), top: near(top, height), right: near(right, width), bottom: near(bottom, height) };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} colour
 * @param {Box} box
 */
export function fill(context, colour, { left, top, right, bottom }) {
  context.fillStyle = colour;
  context.fillRect(left, top, right - left, bottom - top);
}

/** Set the font for a number in the middle of a cell. @param {PaintTarget} target */
export function setFont({ context, camera }, shareOfCell = 0.58) {
  context.font = `600 ${Math.round(shareOfCell * camera.pitch)}px system-ui, sans-serif`;
  [context.textAlign, context.textBaseline] = ["center", "middle"];
}

/**
 * Keep what is painted from now on inside these cells.
 * @param {PaintTarget} target
 * @param {Rect} rect
 */
export function clipTo(target, rect) {
  target.context.beginPath();
  trace(target, rect);
  target.context.clip();
}
