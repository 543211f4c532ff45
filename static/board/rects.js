// Rectangles of cells, in BigInts, which Math.min and Math.max do not take.

/** @import { Rect } from "../net/frame.js" */
/** @import { Status } from "../net/protocol.js" */
/** @import { Cell } from "./camera.js" */

/**
 * @param {(string | number)[] | null} [numbers] x, y, width and height
 * @returns {Rect | null}
 */
export function rectOf(numbers) {
  if (!numbers) return null;
  const [x, y, width, height] = numbers.map(BigInt);
  return { x, y, width, height };
}

/** @param {Status} status */
export const boardRect = (status) => rectOf(status.size && [0, 0, ...status.size]);

/** @param {Rect} rect */
export const rectStrings = ({ x, y, width, height }) => ({
  x: `${x}`,
  y: `${y}`,
  width: `${width}`,
  height: `${height}`,
});

/** @type {(a: bigint, b: bigint) => bigint[]} */
const ordered = (a, b) => (a < b ? [a, b] : [b, a]);

/** @type {(value: bigint, low: bigint, high: bigint) => bigint} */
export const clamped = (value, low, high) => ordered(ordered(value, low)[1], high)[0];

/** @param {Cell} cell */
export const cellRect = ({ x, y }) => ({ x, y, width: 1n, height: 1n });

/** @type {(a: Cell, b: Cell) => Rect} */
export function spanning(a, b) {
  const [[x, right], [y, bottom]] = [ordered(a.x, b.x), ordered(a.y, b.y)];
  return { x, y, width: right - x + 1n, height: bottom - y + 1n };
}

/** @type {(a: Rect, b: Rect) => Rect | null} */
export function overlap(a, b) {
  const [x, y] = [ordered(a.x, b.x)[1], ordered(a.y, b.y)[1]];
  const [[right], [bottom]] = [ordered(a.x + a.width, b.x + b.width), ordered(a.y + a.height, b.y + b.height)];
  return x < right && y < bottom ? { x, y, width: right - x, height: bottom - y } : null;
}

/**
 * @param {Rect[]} rects Must not be empty.
 * @param {bigint} margin
 */
export function boundingRect(rects, margin) {
  /** @type {(values: bigint[]) => bigint[]} */
  const ends = (values) =>
    values.sort((one, other) => (one < other ? -1 : 1)).filter((_, at) => !at || at === values.length - 1);
  const [left, right] = ends(rects.flatMap(({ x, width }) => [x - margin, x + width + margin]));
  const [top, bottom] = ends(rects.flatMap(({ y, height }) => [y - margin, y + height + margin]));
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/**
 * The parts of the board that a rectangle covers: on a torus, up to four. Each comes with where the rectangle's corner
 * would be if that part were not wrapped round. The first one's corner is on the torus.
 * @param {Rect} rect
 * @param {Status | null} status
 * @returns {{piece: Rect, corner: Cell}[]}
 */
export function piecesOf(rect, status) {
  const board = status?.edges === "wrap" && boardRect(status);
  if (!board) return [{ piece: rect, corner: rect }];
  /** @type {(start: bigint, side: bigint) => bigint[]} */
  const starts = (start, side) => [0n, side].map((back) => (((start % side) + side) % side) - back);
  return starts(rect.y, board.height)
    .flatMap((y) => starts(rect.x, board.width).map((x) => ({ x, y })))
    .flatMap((corner) => {
      const piece = overlap({ ...rect, ...corner }, board);
      return piece ? [{ piece, corner }] : [];
    });
}

/**
 * Move a rectangle just far enough to be on the board. If it is larger than the board, centre it there.
 * @param {Rect} rect
 * @param {Status | null} status
 */
export function withinBoard(rect, status) {
  const board = status && boardRect(status);
  /** @type {(start: bigint, spare: bigint) => bigint} */
  const within = (start, spare) => (spare < 0n ? spare / 2n : clamped(start, 0n, spare));
  return board
    ? { ...rect, x: within(rect.x, board.width - rect.width), y: within(rect.y, board.height - rect.height) }
    : rect;
}
