// Labels and arrows as the page holds them, and where they are on the canvas.
import { say } from "../words.js";

/** @import { Box, Camera, Cell } from "../board/camera.js" */
/** @import { Annotation } from "../net/protocol.js" */

/**
 * @typedef {{cells: Cell[], text: string}} Shape A label has one cell. An arrow has two, and its head is the second.
 * @typedef {[number, number]} Pixel
 * @typedef {{context: CanvasRenderingContext2D, camera: Camera, ratio: number, magnification: number}} Canvas
 */

export const MAX_LABEL_CHARACTERS = 200;
export const LINE_HEIGHT = 1.3;
// In CSS pixels.
const SMALLEST_TEXT = 10;
const USUAL_TEXT = 13;
const LARGEST_TEXT = 20;
const REACH = 12;
const NEAR = 110;
// Lines break at 32 characters, as they do in pictures.
const LINE = /\S.{0,31}(?=\s|$)|\S{32}/gu;

/** @type {(annotation: Annotation) => Shape} */
export const shapeOf = ({ points, text }) => ({
  cells: points.map(([x, y]) => ({ x: BigInt(x), y: BigInt(y) })),
  text,
});

/** @type {(shape: Shape) => Annotation} */
export const annotationOf = ({ cells, text }) => ({ points: cells.map(({ x, y }) => [String(x), String(y)]), text });

/** @type {(shape: Shape) => "label" | "arrow"} */
export const kindOf = ({ cells }) => (cells.length === 1 ? "label" : "arrow");

/** @type {(one: Cell, other: Cell) => boolean} */
export const isSameCell = (one, other) => one.x === other.x && one.y === other.y;

/** @type {(one: Shape | null, other: Shape | null) => boolean} */
export const isSame = (one, other) =>
  one && other
    ? one.text === other.text && one.cells.every((cell, at) => other.cells[at] && isSameCell(cell, other.cells[at]))
    : one === other;

/** A label as the server will keep it, with no blank lines or spare spaces. @param {Shape} label */
export function tidied({ cells, text }) {
  const lines = text.split("\n").map((line) => line.replace(/\s+/g, " ").trim());
  return { cells, text: lines.filter(Boolean).join("\n") };
}

/** A shape in words, for a screen reader. @param {Shape} shape */
export function inWords({ cells, text }) {
  const [from, to] = cells.map(({ x, y }) => say("column {x}, row {y}", { x: String(x), y: String(y) }));
  return to ? say("Arrow from {from} to {to}", { from, to }) : say("Label at {from}: {text}", { from, text });
}

/** @type {(camera: Camera, cell: Cell) => Pixel} */
export const middleOf = (camera, cell) => {
  const [left, top] = camera.placer(cell)(0, 0);
  return [left + camera.pitch / 2, top + camera.rowPitch / 2];
};

/** The size of text in device pixels. It follows the zoom only as far as it stays easy to read. @param {Canvas} canvas */
export function textSize({ camera, ratio, magnification }) {
  const pitch = camera.pitch / ratio;
  const size = Math.max(SMALLEST_TEXT, Math.min(2 * pitch, USUAL_TEXT), Math.min(0.8 * pitch, LARGEST_TEXT));
  return Math.round(size * ratio * magnification);
}

/** @param {string} text */
export const linesOf = (text) => text.match(LINE) ?? [""];

/**
 * The box around a shape. This sets the context's font to that of labels.
 * @param {Canvas} canvas
 * @param {Shape} shape
 * @returns {Box}
 */
export function boxOf(canvas, { cells, text }) {
  const { context, camera } = canvas;
  const [[x, y], head] = cells.map((cell) => middleOf(camera, cell));
  if (head) {
    const [[left, right], [top, bottom]] = [x, y].map((tail, axis) => [tail, head[axis]].sort((a, b) => a - b));
    return { left, top, right, bottom };
  }
  const [size, lines] = [textSize(canvas), linesOf(text)];
  context.font = `600 ${size}px system-ui, sans-serif`;
  const across = Math.max(size, ...lines.map((line) => context.measureText(line).width)) / 2 + 0.55 * size;
  const down = ((lines.length * LINE_HEIGHT) / 2 + 0.25) * size;
  // A label slides along to stay whole at the side of the screen, for as long as it still covers its cell.
  const wanted = Math.max(across + size / 4 - x, 0) + Math.min(camera.x.pixels - across - size / 4 - x, 0);
  const middle = x + Math.min(Math.max(wanted, -across), across);
  return { left: middle - across, top: y - down, right: middle + across, bottom: y + down };
}

/**
 * What the bar should stand beside, in CSS pixels: the cell that was pressed, and the part of the shape near it.
 * @param {Canvas} canvas
 * @param {Shape} shape
 * @param {Cell} pressed
 * @returns {Box}
 */
export function boxAround(canvas, shape, pressed) {
  const { camera, ratio } = canvas;
  const [box, [x, y]] = [boxOf(canvas, shape), middleOf(camera, pressed)];
  /** @type {(from: number, side: number, sign: number) => number} */
  const edge = (from, side, sign) =>
    (from + sign * Math.max(camera.pitch / 2, Math.min(sign * (side - from), NEAR * ratio))) / ratio;
  return {
    left: edge(x, box.left, -1),
    top: edge(y, box.top, -1),
    right: edge(x, box.right, 1),
    bottom: edge(y, box.bottom, 1),
  };
}

/**
 * Which of a shape's cells would move if it were dragged from `cell`: an arrow's end, all of them, or none.
 * @param {Canvas} canvas
 * @param {Shape} shape
 * @param {Cell} cell
 * @returns {number[]} Their indices.
 */
export function grabbed(canvas, shape, cell) {
  const { camera, ratio } = canvas;
  const [x, y] = middleOf(camera, cell);
  if (kindOf(shape) === "label") {
    // The pointer may be anywhere in its cell, so the label's box is widened by half a cell.
    const [{ left, top, right, bottom }, spare] = [boxOf(canvas, shape), camera.pitch / 2];
    return Math.max(left - x, x - right, top - y, y - bottom) < spare ? [0] : [];
  }
  const reach = Math.max(REACH * ratio, 0.75 * camera.pitch);
  const ends = shape.cells.map((end) => middleOf(camera, end));
  const distances = ends.map(([endX, endY]) => Math.hypot(endX - x, endY - y));
  if (Math.min(...distances) <= reach) return [distances[0] < distances[1] ? 0 : 1];
  const [[tailX, tailY], [headX, headY]] = ends;
  const length = Math.hypot(headX - tailX, headY - tailY);
  const aside = Math.abs((headX - tailX) * (y - tailY) - (headY - tailY) * (x - tailX)) / length;
  return aside <= reach && Math.max(...distances) <= length ? [0, 1] : [];
}
